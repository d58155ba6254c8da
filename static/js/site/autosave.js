// A field with data-do saves as it changes, and so does a form with data-autosave. A field named
// "text" also sends the text that the edit began from, so that the server can merge two edits.

import { actionOf, labelOf } from "./controls.js";
import { byId, on } from "./dom.js";
import {
  autosavedFields,
  drawnValue,
  fieldsOf,
  fieldValue,
  isAutosaved,
  isEdited,
  isField,
  isText,
  setFieldValue,
  showRelevantFields,
  valuesById,
} from "./fields.js";
import { accepted, isBuiltOn, post, refused, sendNow } from "./outbox.js";
import { afterSwap } from "./panels.js";
import { isFromThisTab, queueChanged, queued } from "./queue.js";

const FIELDS = "input, textarea, select";
const TEXT_PAUSE_MS = 350;
// Half a number is a number too, and could cut a pool down on its way to a larger one.
const FIGURE_PAUSE_MS = 1200;
// What each field held before the player's next keystroke.
const before = new WeakMap();
let queuedFields = [];

const isWording = (field) => field.name === "text";
const wordsOf = (text) => text.trim().split(/\s+/).join(" ");

function editOf(field) {
  if (field.dataset.do) {
    const value = field.type === "checkbox" ? field.checked : field.value;
    return {
      ...actionOf(field, [[field.name, value]]),
      field: field.id,
      shown: valuesById([field]),
    };
  }
  const { form } = field;
  const shown = valuesById(fieldsOf(form).filter((one) => one === field || isEdited(one)));
  return { ...actionOf(form, new FormData(form)), field: form.id, shown };
}

function save(field) {
  const edit = { ...editOf(field), label: labelOf(field) };
  if (isWording(field)) edit.was = before.get(field) ?? drawnValue(field);
  if (isText(field)) edit.pause = isWording(field) ? TEXT_PAUSE_MS : FIGURE_PAUSE_MS;
  if (isText(field) || !field.dataset.do)
    edit.typed = isText(field) && field.value ? [field.value] : [];
  before.set(field, fieldValue(field));
  // An edit takes the place of one that cannot have reached the server, or that it turned down.
  const items = queued();
  const isSpent = (item) =>
    item.question || (item === items.at(-1) && item.pause && !item.sent && isFromThisTab(item));
  const replaced = items.findLast((item) => isBuiltOn(edit, item) && isSpent(item));
  post(replaced ? { ...edit, was: replaced.was } : edit, replaced);
}

// The queue's last word on each field. This tab's own edits come before another's.
function pendingEdits() {
  const edits = queued().filter((item) => item.shown && (!item.question || item.typed));
  edits.sort((a, b) => isFromThisTab(a) - isFromThisTab(b));
  return new Map(edits.flatMap((item) => Object.keys(item.shown).map((id) => [id, item])));
}

function showQueued() {
  const edits = pendingEdits();
  const wereQueued = queuedFields;
  queuedFields = [...edits.keys()].map(byId).filter((field) => field && isAutosaved(field));
  for (const field of new Set([...wereQueued, ...queuedFields])) {
    const item = edits.get(field.id);
    field.ariaInvalid = item?.question && isText(field) ? "true" : null;
    if (item) show(field, item.shown[field.id]);
  }
  return edits;
}

// A field with no edit in the queue shows what the server drew.
function showSaved() {
  const edits = showQueued();
  const groups = new Set(
    [...edits.keys()]
      .map(byId)
      .filter((field) => field?.type === "radio")
      .map(({ name }) => name),
  );
  for (const field of autosavedFields()) {
    if (edits.has(field.id) || (field.type === "radio" && groups.has(field.name))) continue;
    const saved = drawnValue(field);
    // The server tidies spaces and figures, which must not happen under the player's fingers.
    const isBeingTyped = field === document.activeElement && isText(field) && before.has(field);
    if (!isBeingTyped) {
      // A space at the end, which the server may trim, is where the next word will go.
      if (!isWording(field) || !saved || field.value.trimEnd() !== saved)
        setFieldValue(field, saved);
      before.delete(field);
    } else if (isWording(field) && wordsOf(saved) !== wordsOf(field.value)) {
      show(field, saved.trimEnd() + field.value.slice(field.value.trimEnd().length));
    }
  }
  showRelevantFields();
}

function show(field, value) {
  const old = fieldValue(field);
  before.set(field, value);
  if (old === value) return;
  const caret = field.selectionStart;
  setFieldValue(field, value);
  if (field !== document.activeElement || !isText(field)) return;
  // The caret keeps its place in the text, whether the other edit came before it or after.
  const place = value.startsWith(old.slice(0, caret))
    ? caret
    : Math.max(0, caret + value.length - old.length);
  field.setSelectionRange(place, place);
}

on("input", FIELDS, (field) => isField(field) && isAutosaved(field) && save(field));
on("focusout", FIELDS, (field) => {
  if (!isAutosaved(field)) return;
  sendNow();
  setTimeout(showSaved);
});
// Until its answer is drawn, the saved value of a field is not known.
queueChanged.listen(showQueued);
for (const news of [afterSwap, accepted, refused]) news.listen(showSaved);
document.addEventListener("DOMContentLoaded", showSaved);
