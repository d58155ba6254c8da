// The queued changes that the page should show as made, since the server has not yet drawn them.

import { byId } from "./dom.js";
import { queued } from "./queue.js";

export function waitingChanges() {
  // A change whose answer was lost is in the queue, and in what the server drew as well.
  const drawn = JSON.parse(byId("undo")?.dataset.steps ?? "[]").map(([, key]) => key);
  const items = queued().filter(({ question }) => !question);
  const isUndone = (key) => items.findLast(({ step }) => step?.key === key)?.verb === "undo";
  return items.filter(({ key }) => !drawn.includes(key) && !isUndone(key));
}
