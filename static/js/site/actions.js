// Buttons and forms with data-do="verb?values" put an action in the outbox.

function actionOf(element, more = []) {
  const [verb, fixed] = element.dataset.do.split("?");
  const values = new URLSearchParams(fixed);
  for (const [name, value] of more) values.append(name, value);
  return { verb, values: values.toString() };
}

on("click", "button[data-do][type=button]", (button) => {
  if (button.dataset.confirm && !confirm(button.dataset.confirm)) return;
  post({ ...actionOf(button), late: "target" in button.dataset ? button.id : undefined });
  if ("closes" in button.dataset) closeDialog();
});

// A form that adds to a list is cleared at once, for the next line. Others wait for their answer.
const isAdder = (form) => form.matches(".adder");

on("submit", "form[data-do]", (form, event) => {
  event.preventDefault();
  const repeats = isAdder(form) || "repeats" in form.dataset;
  if (!repeats && outbox.some((item) => item.form === form.id)) return;
  const values = new FormData(form);
  const button = event.submitter;
  if (button?.name) values.set(button.name, button.value);
  const item = { ...actionOf(button?.dataset.do ? button : form, values), form: form.id, repeats };
  item.dialog = form.closest("dialog [data-panel]")?.id;
  if (values.has("key")) item.key = values.get("key");
  if (isAdder(form)) {
    item.typed = Object.fromEntries(all("input[id], textarea[id]", form).filter(isText).map((field) => [field.id, field.value]));
    clearForm(form);
  }
  post(item);
});

function concludeForm(item, accepted, text) {
  const form = byId(item.form);
  if (!accepted) return notifyRefusal(item, text, putBack(item.typed ?? {}));
  if (item.repeats) return;
  // The answer may have drawn the form away.
  if (form) clearForm(form);
  else forgetDraftsOf(item.form);
  if (item.dialog) {
    if (byId(item.dialog)) closeDialog();
    if (text) notify(text, { good: true });
  }
  if (form?.dataset.then) {
    notifyOnNextPage(text, true);
    whenEmpty = () => location.assign(form.dataset.then);
  }
}

// Returns what could not go back in its field, because the player has typed on.
function putBack(typed) {
  return Object.entries(typed).flatMap(([id, text]) => {
    const field = byId(id);
    if (!field || field.value) return text ? [text] : [];
    field.value = text;
    keepDraft(field);
    return [];
  });
}

on("submit", "form:not([data-do], [data-preview], [method=dialog])", (form, event) => {
  if (form.dataset.confirm && !confirm(form.dataset.confirm)) return event.preventDefault();
  afterSending(event, () => form.submit());
});

on("click", "a[href]:not([href^='#'], [target])", (link, event) => {
  if (!event.ctrlKey && !event.metaKey && !event.shiftKey) afterSending(event, () => location.assign(link.href));
});
