// Changes an element into a fresh copy of itself in place, so focus, carets and open menus stay.

import { fieldValue, isAutosaved, isEdited, isField, resetField, setFieldValue } from "./fields.js";

export function morph(old, fresh) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.data !== fresh.data) old.data = fresh.data;
    return;
  }
  if (old.isEqualNode(fresh)) return;
  // autosave.js decides what its own fields show.
  const keepsValue = isField(old) && (isEdited(old) || isAutosaved(old));
  const value = keepsValue && fieldValue(old);
  morphAttributes(old, fresh);
  morphChildren(old, fresh);
  if (keepsValue) setFieldValue(old, value);
  else if (isField(old)) resetField(old);
}

function morphAttributes(old, fresh) {
  const isPlayers = (name) => name === "open" && old.matches("details");
  for (const { name } of [...old.attributes]) {
    if (!fresh.hasAttribute(name) && !isPlayers(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value && !isPlayers(name)) old.setAttribute(name, value);
  }
}

// htmx's listeners, and what was typed in a field, stay with an element. So it is kept only for a
// fresh one that has the same part to play.
const IDENTITY = ["id", "type", "hx-target", "hx-trigger"];
const isSameThing = (old, fresh) =>
  old.nodeName === fresh.nodeName &&
  (old.nodeType !== Node.ELEMENT_NODE ||
    (old.hasAttribute("hx-get") === fresh.hasAttribute("hx-get") &&
      IDENTITY.every((name) => old.getAttribute(name) === fresh.getAttribute(name))));

function morphChildren(old, fresh) {
  const spare = [...old.childNodes];
  const pairs = [...fresh.childNodes].map((child) => {
    const at = spare.findIndex((node) => isSameThing(node, child));
    return [at < 0 ? null : spare.splice(at, 1)[0], child];
  });
  for (const node of spare) node.remove();
  // Moving a node takes the focus from it, so the others move round the one that has it.
  const anchor = pairs.find(([match]) => match?.contains(document.activeElement))?.[0];
  let next = old.firstChild;
  for (const [match, child] of pairs) {
    const node = match ?? child;
    if (node === next || node === anchor) next = node.nextSibling;
    else old.insertBefore(node, next);
    if (match) morph(match, child);
  }
}
