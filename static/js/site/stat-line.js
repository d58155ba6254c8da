// The field for stat lines, and the small forms that the server fills in from it.
// The forms are sent while they are a reading of the text as it stands. Otherwise the text is.

import { all, byId, on } from "./dom.js";
import { enter, isEdited } from "./fields.js";
import { lineFailure } from "./outbox.js";
import { afterSwap } from "./panels.js";

const waiting = new WeakSet();
const partsOf = (form) => [form.querySelector("textarea"), form.querySelector(".foes-read")];
const lines = (text) => text?.replace(/\r\n?/g, "\n");

function follow(form) {
  const [field, reading] = partsOf(form);
  if (!field.value) reading.replaceChildren();
  reading.disabled = lines(reading.dataset.line) !== field.value;
  for (const input of all(".field input", reading)) {
    input.parentElement.classList.toggle("corrected", isEdited(input));
  }
  // Once the swap has put aside the kinds that are unticked.
  if (!reading.disabled && waiting.delete(form)) queueMicrotask(() => form.requestSubmit());
}

// A draft that comes back, or a panel that is drawn again, has text and no reading.
function followAll() {
  for (const form of all(".stat-line")) {
    const [field, reading] = partsOf(form);
    if (field.value && !("line" in reading.dataset)) {
      reading.dataset.line = "";
      htmx.trigger(field, "unread");
    }
    follow(form);
  }
}

on("input", ".stat-line", (form) => {
  waiting.delete(form);
  follow(form);
});
// Corrections wait for the reading of the latest text. A second press does not.
document.addEventListener(
  "submit",
  (event) => {
    const form = event.target;
    if (lineFailure()) return;
    if (!form.querySelector(".foes-read:disabled .corrected") || waiting.delete(form)) return;
    event.preventDefault();
    event.stopPropagation();
    waiting.add(form);
  },
  true,
);
on("reset", ".stat-line", (form) => partsOf(form)[1].replaceChildren());
on("formdata", ".stat-line", (form, { formData }) => {
  if (form.querySelector(".foes-read:enabled .foe-read")) formData.delete("line");
  // The ticks have a name only so that they are kept as drafts.
  formData.delete("wanted");
});
// After the drafts are restored, and htmx has seen the field.
const followSoon = () => setTimeout(followAll);
afterSwap.listen(followAll);
document.addEventListener("DOMContentLoaded", followSoon);

on("click", "[data-fills]", ({ dataset, value }) => {
  enter(byId(dataset.fills), value);
  byId(dataset.fills).form.querySelector("button").focus();
});
on("keydown", ".stat-line textarea", ({ form }, event) => {
  if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
  event.preventDefault();
  form.requestSubmit();
});
