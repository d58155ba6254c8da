// A field with data-do saves as it changes. One named "text" also sends the text that the edit
// began from, so that the server can tell when two devices have edited it.

const AUTOSAVED = "input[data-do], textarea[data-do], select[data-do]";
// For each text field that is being edited, the text that the server last agreed to.
const editBase = new Map();

const isWaiting = (field) => outbox.some((item) => item.field === field.id);
const isRefused = (field) => field.getAttribute("aria-invalid") === "true";

// A held field shows what the player put there, whatever the server draws.
function isHeld(field) {
  if (!field.dataset.do) return false;
  if (!isText(field)) return outbox.length > 0;
  return isWaiting(field) || isRefused(field) || (field === document.activeElement && editBase.has(field.id));
}

function settleFields() {
  // A field that went with its dialog begins afresh when it comes back.
  for (const id of editBase.keys()) if (!byId(id)) editBase.delete(id);
  for (const field of all(AUTOSAVED)) {
    if (isHeld(field)) continue;
    editBase.delete(field.id);
    resetField(field);
  }
}

function saveField(field) {
  const value = field.type === "checkbox" ? field.checked : field.value;
  const item = { ...actionOf(field, [[field.name, value]]), field: field.id };
  if (isText(field) && !editBase.has(field.id)) editBase.set(field.id, field.defaultValue);
  if (field.name === "text") item.was = editBase.get(field.id);
  field.removeAttribute("aria-invalid");
  forgetDraft(field.id);
  post(item, { typing: isText(field) });
}

function concludeField(item, status, outcome) {
  const field = byId(item.field);
  const later = outbox.filter((other) => other.field === item.field);
  if (status === 200) {
    const saved = new URLSearchParams(item.values).get("text");
    if (editBase.has(item.field)) editBase.set(item.field, saved);
    for (const other of later) if ("was" in other) other.was = saved;
    return dismiss(`clash-${item.field}`);
  }
  if (later.length) return;
  if (!field) {
    const typed = new URLSearchParams(item.values).get("text");
    return notifyRefusal(item, outcome.textContent, typed ? [typed] : []);
  }
  if (isText(field)) {
    field.setAttribute("aria-invalid", "true");
    keepDraft(field);
  }
  if (status === 409) offerBothTexts(field, outcome.dataset.saved, outcome.textContent);
  else notify(outcome.textContent);
}

function offerBothTexts(field, saved, explanation) {
  const settleOn = (text) => () => {
    field.value = text();
    editBase.set(field.id, saved);
    saveField(field);
  };
  const between = field.matches("textarea:not(.inline)") ? "\n\n" : " / ";
  notify(`${explanation} It now reads:\n${saved}`, {
    kind: `clash-${field.id}`,
    choices: {
      "Keep mine": settleOn(() => field.value),
      "Keep that": settleOn(() => saved),
      "Keep both": settleOn(() => saved + between + field.value),
    },
  });
}

on("input", AUTOSAVED, saveField);
on("focusout", AUTOSAVED, () => setTimeout(() => (settleFields(), failures || pump())));

// After a reload, text that was still on its way goes back in its field.
document.addEventListener("DOMContentLoaded", () => {
  for (const item of outbox) {
    const field = item.field && byId(item.field);
    if (!field || !isText(field)) continue;
    field.value = new URLSearchParams(item.values).get(field.name);
    if (!editBase.has(field.id)) editBase.set(field.id, item.was);
  }
});
