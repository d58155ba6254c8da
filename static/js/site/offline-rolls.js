// With the server away, a check, a save or a question to the oracle is rolled here. The item keeps
// its `faces` for the server, and as `rolled` what they came to, which the server then confirms.

import { isTrayCheck } from "./can-wait.js";
import { byId, make, signal } from "./dom.js";
import { answerOf, oracleDice, rollOf, trialOf } from "./net.js";
import { accepted, hold, lineChanged, lineFailure } from "./outbox.js";
import { enqueue, isFromThisTab, latestOf, queueChanged, sendable, update } from "./queue.js";
import { waitingChanges } from "./waiting.js";
import { rollFigures } from "./waiting-conditions.js";

export const rolledHere = signal();

const canBeRolledHere = (item) => item.verb === "ask_oracle" || isTrayCheck(item);

function planOf({ verb, values, order }) {
  const figures = rollFigures(waitingChanges().filter((item) => item.order < order));
  const form = new URLSearchParams(values);
  if (verb === "ask_oracle") {
    const step = +form.get("likelihood");
    return {
      purpose: "The oracle",
      summary: form.get("question")?.trim() || "Asked the oracle",
      dice: oracleDice(figures, step),
      read: (faces) => answerOf(figures, step, faces),
    };
  }
  const trial = trialOf(figures, form);
  const summary = [trial.name, form.get("about")?.trim()].filter(Boolean).join(": ");
  return { ...trial, purpose: trial.name, summary, read: (faces) => rollOf(trial, faces) };
}

function throwDie(sides) {
  const [bits] = crypto.getRandomValues(new Uint32Array(1));
  return 1 + Math.floor((bits / 2 ** 32) * sides);
}

// With the player's own dice, this asks and refuses as the server would.
function roll(item) {
  const { problem, purpose, summary, dice, read } = planOf(item);
  const [count, sides] = dice;
  const given = item.faces?.split(" ").filter(Boolean) ?? [];
  const missing = count - given.length;
  const misfit = given.find((face) => !/^\d+$/.test(face) || face < 1 || face > sides);
  const refusal = misfit
    ? `A d${sides} shows 1 to ${sides}, so it cannot show ${misfit}.`
    : problem;
  if (refusal) return hold(item, { kind: "refusal", text: refusal });
  if (missing && item.faces !== undefined && !item.rest) {
    const text = `${purpose}: roll ${missing}d${sides}.`;
    return hold(item, { kind: "dice", count: missing, sides, text });
  }
  const faces = [...given.map(Number), ...Array.from({ length: missing }, () => throwDie(sides))];
  const rolled = { summary, ...read(faces) };
  update(item, { faces: faces.join(" "), offline: missing > 0, rolled, lastPrompt: null });
  rolledHere.tell(latestOf(item));
}

function rollWaiting() {
  if (!lineFailure() || !byId("roll-figures")) return;
  const isDue = (item) => isFromThisTab(item) && !item.rolled && canBeRolledHere(item);
  const item = sendable().find(isDue);
  if (item) roll(item);
}

// As the history's macro draws a roll.
export function thrownOf({ sides, faces, working, outcome, success }) {
  const dice = faces.flatMap((face) => [make("span", { className: `die d${sides}` }, face), " "]);
  const className = success === null ? "" : success ? "plus" : "minus";
  const sum = make("span", { className: "sum" }, ...dice, working);
  return make("span", { className: "thrown" }, sum, " ", make("b", { className }, outcome));
}

function wordsOf(thrown) {
  const [sum, outcome] = [thrown.querySelector(".sum"), thrown.querySelector("b")];
  const parts = [...sum.childNodes].map((part) =>
    part.matches?.(".die") ? `[${part.textContent}]` : part.textContent,
  );
  return `${parts.join(" ").replace(/\s+/g, " ").trim()}, ${outcome.textContent}`;
}

accepted.listen(({ verb, rolled }, outcome) => {
  const thrown = rolled && outcome?.querySelector(".thrown");
  if (!thrown || wordsOf(thrown) === wordsOf(thrownOf(rolled))) return;
  const faces = [...thrown.querySelectorAll(".die")].map((die) => die.textContent);
  const why =
    String(faces) === String(rolled.faces)
      ? "The hero had changed, so a roll made offline came out differently."
      : "The server had already rolled this when the line was cut, and its roll stands.";
  const both = `You saw: ${wordsOf(thrownOf(rolled))}\nThe log has: ${wordsOf(thrown)}`;
  // In the queue, it lasts until some tab has shown it.
  const text = `${why}\n${rolled.summary}\n${both}`;
  enqueue({ verb, values: "", question: { kind: "refusal", text } });
});

// After the others who listen, since each roll changes the queue again.
for (const news of [queueChanged, lineChanged]) news.listen(() => queueMicrotask(rollWaiting));
