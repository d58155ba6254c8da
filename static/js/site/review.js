// A line of a pasted hero is read again when the player leaves it, since half a line means little.

import { on } from "./dom.js";
import { isEdited } from "./fields.js";

const LINE = ".read-line textarea";

on("focusout", LINE, (field) => {
  // Going to another window, perhaps to copy something, is not leaving the line.
  if (isEdited(field) && document.hasFocus()) field.form.requestSubmit();
});

on("keydown", LINE, (field, event) => {
  if (event.key === "Escape") field.form.reset();
  if (event.key === "Enter" && !event.isComposing && isEdited(field)) field.form.requestSubmit();
});
