// A counter shows what the server drew, moved by the changes that it has not yet agreed to.

import { all, byId } from "./dom.js";
import { afterSwap } from "./panels.js";
import { queueChanged, queued } from "./queue.js";

const FIGURES = new Intl.NumberFormat("en");

// data-moves="hp -1" on a control, times the form's amount if that is a plain number.
export function moveOf(control, amount = "1") {
  const [counter, by] = control?.dataset.moves?.split(" ") ?? [];
  const counts = counter && /^\d+$/.test(amount) && !control.ariaDisabled;
  return counts ? { counter, by: by * amount } : undefined;
}

function showCounters() {
  if (!byId("undo")) return;
  // A change whose answer was lost is in the queue, and in what the server drew as well.
  const drawn = JSON.parse(byId("undo").dataset.steps).map(([, key]) => key);
  const items = queued().filter(({ question }) => !question);
  const isUndone = (key) => items.findLast(({ step }) => step?.key === key)?.verb === "undo";
  const waiting = items.filter(({ key, move }) => move && !drawn.includes(key) && !isUndone(key));
  for (const counter of all("[data-counter]")) {
    const { counter: name, value, least = 0, most = Infinity } = counter.dataset;
    const moves = waiting.map(({ move }) => move).filter((move) => move.counter === name);
    if (!moves.length && !counter.dataset.shown) continue;
    const moved = moves.reduce((now, { by }) => Math.max(least, Math.min(most, now + by)), +value);
    if (counter.matches("progress")) counter.value = moved;
    else counter.textContent = FIGURES.format(moved).replace("-", "−");
    if (moves.length) counter.dataset.shown = "pending";
    else delete counter.dataset.shown;
  }
}

queueChanged.listen(showCounters);
afterSwap.listen(showCounters);
document.addEventListener("DOMContentLoaded", showCounters);
