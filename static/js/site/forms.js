// A form with data-do puts its action in the queue, with all that was entered, and is ready for the
// next. If the action is refused, what was entered comes back.

import { actionOf, labelOf } from "./controls.js";
import { moveOf } from "./counters.js";
import { closeDialog } from "./dialogs.js";
import { all, byId, isShown, on } from "./dom.js";
import { clearForm, forgetDrafts, offerDrafts } from "./drafts.js";
import { fieldsOf, isEdited, isText, resetField, valuesById } from "./fields.js";
import { announce, notify, notifyOnNextPage } from "./notices.js";
import { accepted, post, refused, whenSent } from "./outbox.js";
import { isAwaited, latestOf, queued, remove } from "./queue.js";
import { isTurnedAway } from "./turning-away.js";

// A dialog waits this long for its answer, so that a quick refusal finds it still open.
const DIALOG_WAIT_MS = 500;
// With data-may-ask, the answer is often a question that the form's own buttons settle.
const QUESTION_WAIT_MS = 5000;
const closing = new WeakSet();

function submit(form, button) {
  const values = new FormData(form);
  if (button?.name) values.set(button.name, button.value);
  // A form that stays, such as the tray, gives up only the fields that are for one use.
  const stays = "stays" in form.dataset;
  const given = fieldsOf(form).filter(
    (field) => isEdited(field) && (!stays || "oneUse" in field.dataset),
  );
  const typed = given
    .filter((field) => isText(field) && field.matches(":enabled") && field.value)
    .map(({ value }) => value);
  const pressed = button ?? form.querySelector("button");
  const label = [labelOf(pressed), ...typed].join(" ").slice(0, 80);
  const action = actionOf(button?.dataset.do ? button : form, values);
  const { then } = form.dataset;
  const inDialog = !stays && Boolean(form.closest("dialog"));
  const change = { ...action, form: form.id, move: moveOf(pressed, values.get("amount")) };
  if (isTurnedAway(change, pressed)) return;
  if ((then || "awaits" in (button ?? form).dataset) && isAwaited(action)) return;
  // What came back to the form has now been mended and sent again.
  remove(...queued().filter((other) => other.form === form.id && other.wentBack));
  const item = post({
    ...change,
    label,
    entered: valuesById(given),
    typed,
    then,
    inDialog,
    remarks: form.matches(".adder:has([name=line])"),
  });
  forgetDrafts(given);
  if (stays) given.forEach(resetField);
  else if (inDialog && !then) closeAfter(item, form);
  else if (!then) clearForm(form);
  return item;
}

async function closeAfter(item, form) {
  closing.add(form);
  const panel = form.closest("[data-panel]");
  const wait = "mayAsk" in form.dataset ? QUESTION_WAIT_MS : DIALOG_WAIT_MS;
  await Promise.race([whenSent(), new Promise((done) => setTimeout(done, wait))]);
  closing.delete(form);
  const wasRefused = latestOf(item)?.question && latestOf(item).question.kind !== "dice";
  if (!wasRefused && panel.isConnected) closeDialog();
}

// Adds what is typed in each list's field but not yet added. Returns the keys of those changes.
export function submitAdders() {
  const filled = all("form.adder[data-do]").filter((form) =>
    fieldsOf(form).some((field) => isText(field) && field.value.trim()),
  );
  return filled.map((form) => submit(form).key);
}

on("submit", "form[data-do]", (form, event) => {
  event.preventDefault();
  if (closing.has(form) || "autosave" in form.dataset) return;
  // htmx previews an unfinished form only if it is marked novalidate.
  if (!form.noValidate || form.reportValidity()) submit(form, event.submitter);
});

accepted.listen((item, outcome) => {
  const news = outcome?.textContent.trim();
  if (item.then && byId(item.form)) {
    // The next page shows the details.
    notifyOnNextPage(news?.split("\n")[0]);
    location.assign(item.then);
  } else if (
    (item.inDialog || byId(item.form)?.matches("[data-tells]")) &&
    news &&
    !outcome.dataset.entry
  ) {
    // A notice would only repeat the story's last lines.
    const isTold = ["end_session", "cast"].includes(item.verb) && isShown(byId("story-lines"));
    if (isTold) announce(news);
    else notify(news, { good: true });
  }
});

refused.listen((item) => item.form && offerDrafts(item));
