// Undo and Redo each name one change, and send that name: the number of an entry that the server
// listed, or the key of a change that this tab is still sending.

import { byId, on } from "./dom.js";
import { notify } from "./notices.js";
import { accepted, post } from "./outbox.js";
import { afterSwap } from "./panels.js";
import { isFromThisTab, queueChanged, queued } from "./queue.js";

const savedSteps = (verb) =>
  JSON.parse(byId(verb).dataset.steps).map(([number, key, summary]) => ({ number, key, summary }));

const WORDS = { undo: "Undo", redo: "Redo" };

// The changes that each button would reach, the next first, once this tab's queue has been sent.
function stacks() {
  const steps = {
    undo: savedSteps("undo"),
    redo: savedSteps("redo"),
  };
  const outsideUndo = byId("toolbar").dataset.outsideUndo.split(" ");
  const pending = queued().filter(
    (item) => isFromThisTab(item) && (!item.question || item.question.kind === "dice"),
  );
  for (const { verb, step, key, label, field } of pending) {
    if (step) {
      const isIt = (other) => (step.key ? other.key === step.key : other.number === step.number);
      const opposite = verb === "undo" ? "redo" : "undo";
      steps[verb] = steps[verb].filter((other) => !isIt(other));
      steps[opposite] = [step, ...steps[opposite].filter((other) => !isIt(other))];
    } else if (!outsideUndo.includes(verb) && !steps.undo.some((done) => done.key === key)) {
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
    byId(verb).title = step ? `${WORDS[verb]}: ${step.summary}` : `Nothing to ${verb}`;
    byId(verb).ariaDisabled = step ? null : "true";
  }
}

export function postStep(verb, step) {
  const values = step.number ? `target=${step.number}` : `target_key=${step.key}`;
  post({ verb, values, step, label: `${WORDS[verb]} “${step.summary}”` });
}

on("click", "#undo, #redo", ({ id: verb }) => {
  const [step] = stacks()[verb];
  if (step) postStep(verb, step);
  else if (queued().length)
    notify(`There is nothing more to ${verb} until these changes are saved.`);
  else notify(`There is nothing to ${verb}.`);
});

accepted.listen(
  (item, outcome) => item.step && outcome && notify(outcome.textContent.trim(), { good: true }),
);
queueChanged.listen(nameTheButtons);
afterSwap.listen(nameTheButtons);
document.addEventListener("DOMContentLoaded", nameTheButtons);
