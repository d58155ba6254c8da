// A counter shows what the server drew, moved by the changes that it has not yet agreed to.

import { all } from "./dom.js";
import { afterSwap } from "./panels.js";
import { queueChanged } from "./queue.js";
import { waitingChanges } from "./waiting.js";

const FIGURES = new Intl.NumberFormat("en");

// data-moves="hp -1" on a control, times the form's amount if that is a plain number.
export function moveOf(control, amount = "1") {
  const [counter, by] = control?.dataset.moves?.split(" ") ?? [];
  const counts = counter && /^\d+$/.test(amount) && !control.ariaDisabled;
  return counts ? { counter, by: by * amount } : undefined;
}

function showCounters() {
  const waiting = waitingChanges().filter(({ move }) => move);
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
