// A line that was added to a list while the server is away shows as it was typed. Only the server
// can read it.

import { all, byId, make } from "./dom.js";
import { heldChanged, heldChanges, waitingTag } from "./waiting.js";

const LISTS = { add_item: "panel-gear", add_condition: "panel-conditions" };
const NOT_YET = "It can be picked once it is saved. Until then, use One-off.";

// The element at whose end the line goes.
function listOf({ verb, form, remarks }) {
  if (byId(LISTS[verb])) return byId(LISTS[verb]);
  // The story has a place of its own for what is written there.
  const adder = (remarks || (verb === "write_entry" && !byId("story-waiting"))) && byId(form);
  return adder?.closest?.(".menu") ? adder.closest("[data-panel]") : adder;
}

export const isShownAsLine = (item) => Boolean(listOf(item));

function wordsOf({ values }) {
  const fields = new URLSearchParams(values);
  const notes = [fields.has("negative") && "negative", fields.has("scene") && "scene"];
  const noted = notes.filter(Boolean).join(", ");
  return make("span", {}, fields.get("line") ?? fields.get("text"), noted && ` (${noted})`);
}

function showLines() {
  for (const old of all(".typed-line")) old.remove();
  const items = heldChanges().filter(isShownAsLine);
  for (const item of items) {
    listOf(item).append(make("p", { className: "typed-line" }, wordsOf(item), " ", waitingTag()));
  }
  const condition = items.find(({ verb }) => verb === "add_condition");
  if (condition && byId("tray"))
    listOf(condition).append(make("p", { className: "typed-line hint" }, NOT_YET));
}

heldChanged.listen(showLines);
