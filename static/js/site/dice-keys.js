// A phone's number pad has no d or plus. These keys supply them, and leave the pad open.

import { byId, on } from "./dom.js";
import { enter } from "./fields.js";

const fieldOf = (key) => byId(key.closest("[data-keys-for]").dataset.keysFor);

// The field would lose the focus, and the keyboard would close.
on("mousedown", "[data-keys-for] button", (_, event) => event.preventDefault());

on("click", "[data-keys-for] button[value]", (key) => {
  const field = fieldOf(key);
  field.focus();
  field.setRangeText(key.value, field.selectionStart, field.selectionEnd, "end");
  enter(field, field.value);
});
