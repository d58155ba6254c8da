// What is typed in a form but not yet sent outlasts a reload and a closed dialog.

const draftsName = `drafts ${document.body.dataset.home ?? location.pathname}`;
const drafts = recall(draftsName, {});
const restored = new WeakSet();

function keepDraft(field) {
  if (!field.id) return;
  const group = field.type === "radio" ? [...field.form.elements].filter(({ name }) => name === field.name) : [field];
  for (const member of group) {
    restored.add(member);
    if (isEdited(member)) drafts[member.id] = { value: fieldValue(member), form: member.form?.getAttribute("id"), base: editBase.get(member.id) };
    else delete drafts[member.id];
  }
  keep(draftsName, drafts);
}

function forgetDraft(id) {
  delete drafts[id];
  keep(draftsName, drafts);
}

function forgetDraftsOf(formId) {
  for (const [id, draft] of Object.entries(drafts)) if (draft.form === formId) forgetDraft(id);
}

function clearForm(form) {
  form.reset();
  forgetDraftsOf(form.id);
  showRelevantFields();
}

function restoreDrafts() {
  let previewed = false;
  for (const [id, draft] of Object.entries(drafts)) {
    const field = byId(id);
    if (!field || restored.has(field)) continue;
    restored.add(field);
    setFieldValue(field, draft.value);
    previewed ||= Boolean(field.form?.dataset.preview);
    if (field.dataset.do && !isWaiting(field)) {
      // It was refused, so sending it again brings back the reason.
      editBase.set(id, draft.base);
      saveField(field);
    }
  }
  showRelevantFields();
  if (previewed) refreshWanted = true;
}

document.addEventListener("input", ({ target }) => {
  if (isField(target) && target.name && !target.dataset.do && target.form?.matches("[data-do], [data-preview]")) keepDraft(target);
});
document.addEventListener("DOMContentLoaded", restoreDrafts);
document.addEventListener("panels:shown", restoreDrafts);
