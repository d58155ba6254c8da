// A counter shows what the server drew, moved by the changes that it has not yet agreed to.
// A move stops at data-least or data-most. With data-short, one that would pass the least is not
// made at all, and the attribute has the words that say so.

import { all } from "./dom.js";
import { afterSwap } from "./panels.js";
import { queueChanged } from "./queue.js";
import { waitingChanges } from "./waiting.js";

const FIGURES = new Intl.NumberFormat("en");
const PLAIN_AMOUNT = /^\s*0*[1-9]\d{0,5}\s*$/;

const counterOf = (name) => document.querySelector(`[data-counter="${name}"]:not(progress)`);
const movesOf = (name, changes) =>
  changes.map(({ move }) => move).filter((move) => move?.counter === name);

function inFigures({ dataset }, value) {
  const sign = "signed" in dataset && value > 0 ? "+" : "";
  return sign + FIGURES.format(value).replace("-", "−");
}

// data-moves="hp -1" on a control, times the form's amount if that is a plain number.
export function moveOf(control, amount) {
  const [counter, by] = control?.dataset.moves?.split(" ") ?? [];
  const times = amount ?? "1";
  return counter && PLAIN_AMOUNT.test(times) ? { counter, by: by * times } : undefined;
}

function moved({ dataset }, now, by) {
  const { least = 0, most = Infinity, short } = dataset;
  return short && now + by < least ? now : Math.max(least, Math.min(most, now + by));
}

const valueAfter = (counter, moves) =>
  moves.reduce((now, { by }) => moved(counter, now, by), +counter.dataset.value);

// Undefined if the page has no such counter.
export function countOf(name, changes = waitingChanges()) {
  const counter = counterOf(name);
  return counter ? valueAfter(counter, movesOf(name, changes)) : undefined;
}

// Why a move would leave its counter where it is, if it would.
export function whyStuck({ counter: name, by }) {
  const [counter, now] = [counterOf(name), countOf(name)];
  if (!counter || moved(counter, now, by) !== now) return "";
  const [has, wanted] = [now, -by].map((value) => inFigures(counter, value));
  const { short } = counter.dataset;
  if (short && by < 0) return short.replace("{has}", has).replace("{wanted}", wanted);
  return `That is at ${has} already, and goes no ${by < 0 ? "lower" : "higher"}.`;
}

function showCounters() {
  const waiting = waitingChanges();
  for (const counter of all("[data-counter]")) {
    const name = counter.dataset.counter;
    const moves = movesOf(name, waiting);
    if (!moves.length && !counter.dataset.shown) continue;
    const value = valueAfter(counter, moves);
    if (counter.matches("progress")) counter.value = value;
    else counter.textContent = inFigures(counter, value);
    if ("signed" in counter.dataset)
      counter.className = `value ${value > 0 ? "plus" : value < 0 ? "minus" : "soft"}`;
    if (moves.length) counter.dataset.shown = "pending";
    else delete counter.dataset.shown;
    const spender = counter.closest("button.pool[data-moves]");
    if (spender) spender.ariaDisabled = moved(counter, value, -1) === value ? "true" : null;
  }
}

queueChanged.listen(showCounters);
afterSwap.listen(showCounters);
document.addEventListener("DOMContentLoaded", showCounters);
