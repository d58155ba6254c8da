// Inputs, text areas and menus, treated alike. A field's default is what the server last drew.

import { all, byId, on } from "./dom.js";

const FIELD = "input:not([type=hidden], [type=file]), textarea, select";
const AUTOSAVED = "[data-do], form[data-autosave] *";
const isToggle = (field) => field.type === "checkbox" || field.type === "radio";

export const isField = (element) => element.matches(FIELD);
export const isText = (field) => isField(field) && !isToggle(field) && !field.matches("select");
export const isFigure = (field) => field.inputMode === "numeric";
export const isAutosaved = (field) => field.matches(AUTOSAVED);
export const autosavedFields = () => all(`:is(${FIELD}):is(${AUTOSAVED})`);
export const fieldValue = (field) => (isToggle(field) ? field.checked : field.value);
export const fieldsOf = (form) => [...form.elements].filter((one) => one.id && isField(one));
export const valuesById = (fields) => Object.fromEntries(fields.map((f) => [f.id, fieldValue(f)]));

export function drawnValue(field) {
  if (isToggle(field)) return field.defaultChecked;
  if (!field.matches("select")) return field.defaultValue;
  const options = [...field.options];
  return (options.find((option) => option.defaultSelected) ?? options[0])?.value ?? "";
}

export const isEdited = (field) => fieldValue(field) !== drawnValue(field);

export function setFieldValue(field, value) {
  if (fieldValue(field) === value) return;
  field[isToggle(field) ? "checked" : "value"] = value;
  if (field.selectedIndex < 0) field.value = drawnValue(field);
}

export const resetField = (field) => setFieldValue(field, drawnValue(field));

// As if the player had typed it, so that drafts and previews follow.
export function enter(field, value) {
  setFieldValue(field, value);
  field.dispatchEvent(new Event("input", { bubbles: true }));
}

// data-when="some-id=a|b" shows a fieldset only while that field, or radio group, has such a value.
// With != it is the other way round.
export function showRelevantFields() {
  for (const part of all("[data-when]")) {
    const [, id, not, wanted] = part.dataset.when.match(/^(.*?)(!?)=(.*)$/);
    const source = byId(id);
    const value = source.querySelector("input:checked")?.value ?? String(fieldValue(source));
    const isOff = wanted.split("|").includes(value) === Boolean(not);
    // Writing the same value again would restyle every field within.
    if (part.hidden !== isOff || part.disabled !== isOff) part.hidden = part.disabled = isOff;
  }
}

// Before anything reads the form, since a hidden field is not sent.
document.addEventListener("input", showRelevantFields, true);
document.addEventListener("DOMContentLoaded", showRelevantFields);

// Checkboxes of one name, of which none or one may be ticked.
on("click", "input[data-one-of]", (box) => {
  for (const other of fieldsOf(box.form)) {
    if (other !== box && other.name === box.name) other.checked = false;
  }
});

// Enter would add a line to a name, or send a long form from its first field.
on("keydown", "textarea.inline, form[data-enter-moves-on] input", (field, event) => {
  if (event.key !== "Enter" || event.isComposing) return;
  event.preventDefault();
  if (!field.matches("input")) return;
  const stops = all(":is(input, select, button.primary):enabled", field.form);
  stops
    .find(
      (stop, at) =>
        at > stops.indexOf(field) && stop.offsetParent && !stop.closest("details:not([open])"),
    )
    ?.focus();
});

// A browser cannot point at a missing field inside a closed fold, and would say nothing.
document.addEventListener(
  "invalid",
  ({ target }) => target.closest("details")?.setAttribute("open", ""),
  true,
);
