// What is typed in a form but not yet sent outlasts a reload, a closed dialog and a closed tab.

import { all, byId } from "./dom.js";
import {
  drawnValue,
  enter,
  fieldsOf,
  fieldValue,
  isAutosaved,
  isEdited,
  isField,
  isText,
  setFieldValue,
  showRelevantFields,
} from "./fields.js";
import { refresh } from "./outbox.js";
import { afterSwap } from "./panels.js";
import { update } from "./queue.js";
import { HOME } from "./server.js";
import { browserStore, tabStore } from "./storage.js";

const restored = new WeakSet();

const nameOf = (id) => `draft ${HOME} ${id}`;
// The settings of a form that stays, such as the tray's picks, belong to one tab.
const storeOf = (field) => ("stays" in field.form.dataset ? tabStore : browserStore);
const hasDrafts = (field) =>
  field.id && field.name && isField(field) && field.form?.dataset.do && !isAutosaved(field);

function keepDraft(field) {
  restored.add(field);
  if (!isEdited(field)) return forgetDrafts([field]);
  storeOf(field).set(nameOf(field.id), { value: fieldValue(field), drawn: drawnValue(field) });
}

export function forgetDrafts(fields) {
  for (const field of fields) storeOf(field).remove(nameOf(field.id));
}

export function clearForm(form) {
  form.reset();
  forgetDrafts(fieldsOf(form));
  showRelevantFields();
}

// Puts back what was entered for a refused change, unless the player has typed on.
export function offerDrafts(item) {
  const form = byId(item.form);
  const isNew = (field) =>
    isText(field) && isEdited(field) && field.value !== item.entered[field.id];
  if (form && !("stays" in form.dataset) && fieldsOf(form).some(isNew)) return;
  for (const [id, value] of Object.entries(item.entered)) {
    if (byId(id)) enter(byId(id), value);
    else browserStore.set(nameOf(id), { value });
  }
  update(item, { wentBack: true });
}

function restoreDrafts() {
  for (const field of all("input, select, textarea").filter(
    (one) => !restored.has(one) && hasDrafts(one),
  )) {
    restored.add(field);
    const draft = storeOf(field).get(nameOf(field.id));
    if (!draft) continue;
    // A draft of a value that has changed since would put the old one back unnoticed.
    if ((draft.drawn ?? drawnValue(field)) !== drawnValue(field)) {
      forgetDrafts([field]);
      continue;
    }
    setFieldValue(field, draft.value);
    if (field.form.dataset.preview) refresh();
  }
  showRelevantFields();
}

document.addEventListener("input", ({ target }) => {
  if (!hasDrafts(target)) return;
  // Ticking one of a group unticks another.
  fieldsOf(target.form)
    .filter(({ name }) => name === target.name)
    .forEach(keepDraft);
});
document.addEventListener("DOMContentLoaded", restoreDrafts);
afterSwap.listen(restoreDrafts);
