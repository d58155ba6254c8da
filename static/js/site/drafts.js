// What is typed in a form but not yet sent outlasts a reload, a closed dialog and a closed tab.
// A tab has drafts of its own. It leaves a spare of each for the next tab, in case it is closed.
import { all, byId, signal } from "./dom.js";
import {
  drawnValue,
  enter,
  fieldsOf,
  fieldValue,
  isAutosaved,
  isEdited,
  isField,
  isFigure,
  isText,
  setFieldValue,
  showRelevantFields,
} from "./fields.js";
import { isOpenTab, rollCall, tabName } from "./other-tabs.js";
import { refresh } from "./outbox.js";
import { afterSwap } from "./panels.js";
import { update } from "./queue.js";
import { HOME } from "./server.js";
import { browserStore, tabStore } from "./storage.js";

const PREFIX = "draft ";
const FIELDS = "input, select, textarea";
const restored = new WeakSet();
let knowsOtherTabs = false;

const nameOf = (id) => `${PREFIX}${HOME} ${id}`;
const spareOf = (id) => `${nameOf(id)} ${tabName()}`;
const hasDrafts = (field) =>
  field.id && field.name && isField(field) && field.form?.dataset.do && !isAutosaved(field);
// The settings of a form that stays, such as the tray's picks, end with their tab.
const isSetting = (field) => "stays" in field.form.dataset;
const isChoice = (field) => !isText(field) || isFigure(field);

// Those of every hero and party.
export const unsentTexts = () =>
  browserStore
    .names(PREFIX)
    .map(browserStore.get)
    .filter((draft) => draft && !draft.isChoice && typeof draft.value === "string");

function store(id, draft, withSpare = true) {
  tabStore.set(nameOf(id), draft);
  if (withSpare) browserStore.set(spareOf(id), draft);
}

function keepDraft(field) {
  restored.add(field);
  if (!isEdited(field)) return forgetDrafts([field]);
  const draft = { value: fieldValue(field), drawn: drawnValue(field), isChoice: isChoice(field) };
  store(field.id, draft, !isSetting(field));
}

export function forgetDrafts(fields) {
  for (const { id } of fields) {
    tabStore.remove(nameOf(id));
    browserStore.remove(spareOf(id));
  }
}

// Closing a dialog takes back its figures and ticks. Its words are kept, being work.
export function forgetChoices(dialog) {
  forgetDrafts(all(FIELDS, dialog).filter(isChoice));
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
    else store(id, { value });
  }
  update(item, { wentBack: true });
}

// Takes over a draft that a closed tab left for this field.
function inherited(field, spares) {
  const spare = spares.find((name) => {
    const [, , id, tab] = name.split(" ");
    return id === field.id && !isOpenTab(tab);
  });
  const draft = spare && browserStore.get(spare);
  if (!draft) return null;
  store(field.id, draft);
  if (spare !== spareOf(field.id)) browserStore.remove(spare);
  return draft;
}

export const draftsRestored = signal();

function restoreDrafts() {
  const fields = all(FIELDS).filter((field) => !restored.has(field) && hasDrafts(field));
  const spares = fields.length && knowsOtherTabs ? browserStore.names(nameOf("")) : [];
  for (const field of fields) {
    const draft = tabStore.get(nameOf(field.id)) ?? inherited(field, spares);
    if (draft || knowsOtherTabs) restored.add(field);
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
  draftsRestored.tell();
}

document.addEventListener("input", ({ target }) => {
  if (!hasDrafts(target)) return;
  // Ticking one of a group unticks another.
  fieldsOf(target.form)
    .filter(({ name }) => name === target.name)
    .forEach(keepDraft);
});
document.addEventListener("DOMContentLoaded", async () => {
  restoreDrafts();
  await rollCall;
  knowsOtherTabs = true;
  restoreDrafts();
});
afterSwap.listen(restoreDrafts);
