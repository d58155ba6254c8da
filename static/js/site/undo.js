// Undo and Redo each name one change, and send that name: the number of an entry that the server
// listed, or the key of a change that is still in the queue.

import { byId, on } from "./dom.js";
import { notify } from "./notices.js";
import { accepted, post, posted } from "./outbox.js";
import { afterSwap } from "./panels.js";
import { isFromThisTab, isOver, queueChanged, queued } from "./queue.js";
import { isRecent } from "./taps.js";
import { heldChanged, isHeldUp } from "./waiting.js";

const savedSteps = (verb) =>
  JSON.parse(byId(verb).dataset.steps).map(([number, key, summary]) => ({ number, key, summary }));

const WORDS = { undo: "Undo", redo: "Redo" };
const named = {};
// What each button named until news came from elsewhere. A tap just after that still means it.
let displaced = {};

const isSameStep = (a, b) => (a.key ? a.key === b.key : a.number === b.number);
const isOutsideUndo = (verb) => byId("toolbar")?.dataset.outsideUndo.split(" ").includes(verb);

// What the line has held up shows in every tab, and the one that made it may be long closed.
const isInSight = (item) => isFromThisTab(item) || isHeldUp();

// The changes that each button would reach, the next first, once the queue has been sent.
function stacks() {
  const steps = {
    undo: savedSteps("undo"),
    redo: savedSteps("redo"),
  };
  const pending = queued().filter(
    (item) => isInSight(item) && (!item.question || item.question.kind === "dice"),
  );
  for (const { verb, step, key, label, field } of pending) {
    if (step) {
      const opposite = verb === "undo" ? "redo" : "undo";
      steps[verb] = steps[verb].filter((other) => !isSameStep(step, other));
      steps[opposite] = [step, ...steps[opposite].filter((other) => !isSameStep(step, other))];
    } else if (!isOutsideUndo(verb) && !steps.undo.some((done) => done.key === key)) {
      // The server makes one entry of a run of typing.
      if (field && steps.undo[0]?.field === field) steps.undo.shift();
      steps.undo.unshift({ key, field, summary: label });
      steps.redo = [];
    }
  }
  return steps;
}

function nameTheButtons() {
  if (!byId("undo")) return;
  for (const [verb, [step]] of Object.entries(stacks())) {
    const old = named[verb];
    // A copy's buttons are named again as it opens, before anyone has read them.
    const wasRead = old && document.readyState === "complete";
    if (wasRead && !(step && isSameStep(old, step)))
      displaced[verb] = { step: old, at: Date.now() };
    named[verb] = step;
    byId(verb).title = step ? `${WORDS[verb]}: ${step.summary}` : `Nothing to ${verb}`;
    byId(verb).ariaDisabled = step ? null : "true";
  }
}

export function postStep(verb, step) {
  const values = step.number ? `target=${step.number}` : `target_key=${step.key}`;
  post({ verb, values, step, label: `${WORDS[verb]} “${step.summary}”` });
}

on("click", "#undo, #redo", ({ id: verb }) => {
  const step = isRecent(displaced[verb]?.at) ? displaced[verb].step : named[verb];
  if (step) postStep(verb, step);
  else if (!queued().every(isOver))
    notify(`There is nothing more to ${verb} until these changes are saved.`);
  else notify(`There is nothing to ${verb}.`);
});

// The player knows what their own change does to the buttons.
posted.listen(({ verb }) => {
  if (verb in WORDS || !isOutsideUndo(verb)) displaced = {};
});
accepted.listen(
  (item, outcome) => item.step && outcome && notify(outcome.textContent.trim(), { good: true }),
);
for (const news of [queueChanged, heldChanged, afterSwap]) news.listen(nameTheButtons);
document.addEventListener("DOMContentLoaded", nameTheButtons);
