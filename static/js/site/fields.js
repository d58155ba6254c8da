// Inputs, text areas and menus, treated alike. A field's default is what the server last drew.

const isField = (element) => element.matches("input:not([type=hidden], [type=file]), textarea, select");
const isToggle = (field) => field.type === "checkbox" || field.type === "radio";
const isText = (field) => isField(field) && !isToggle(field) && !field.matches("select");
const fieldValue = (field) => (isToggle(field) ? field.checked : field.value);

function drawnValue(field) {
  if (isToggle(field)) return field.defaultChecked;
  if (!field.matches("select")) return field.defaultValue;
  const options = [...field.options];
  return (options.find((option) => option.defaultSelected) ?? options[0])?.value ?? "";
}

const isEdited = (field) => fieldValue(field) !== drawnValue(field);

function setFieldValue(field, value) {
  if (fieldValue(field) === value) return;
  field[isToggle(field) ? "checked" : "value"] = value;
  if (field.selectedIndex < 0) field.value = drawnValue(field);
}

const resetField = (field) => setFieldValue(field, drawnValue(field));

// data-when="some-id=a|b" shows a fieldset only while that field, or radio group, has such a value.
// With != it is the other way round.
function showRelevantFields() {
  for (const part of all("[data-when]")) {
    const [, id, not, wanted] = part.dataset.when.match(/^(.*?)(!?)=(.*)$/);
    const source = byId(id);
    const value = source.querySelector("input:checked")?.value ?? String(fieldValue(source));
    part.hidden = part.disabled = wanted.split("|").includes(value) === Boolean(not);
  }
}

document.addEventListener("input", showRelevantFields);
document.addEventListener("DOMContentLoaded", showRelevantFields);

// Checkboxes of one name, of which none or one may be ticked.
on("click", "input[data-one-of]", (box) => {
  for (const other of box.form.elements) {
    if (other === box || other.name !== box.name) continue;
    other.checked = false;
    keepDraft(other);
  }
});

on("keydown", "textarea.inline", (field, event) => {
  if (event.key === "Enter" && !event.isComposing) event.preventDefault();
});

on("click", "[data-copy]", (button) => {
  byId(button.dataset.copy).select();
  // The clipboard API needs HTTPS, which a home network lacks.
  const copied = document.execCommand("copy");
  notify(copied ? "Copied." : "It is selected: copy it with your keyboard or menu.", { good: true });
});
