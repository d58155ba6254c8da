// Draws the pad for own dice. own-dice.js says what its keys do.

import { all, byId, make } from "./dom.js";

const HIGHEST_KEY = 20;

let promptShown = "";
let promptShownAt = -Infinity;

export const promptAge = (now) => now - promptShownAt;
export const facesEntered = () => all("#dice-faces input").map((field) => field.value.trim());

// The first of the early taps, as many as this throw has room for and its dice can show.
export function earlyThatFit({ count, sides, entered = [] }, early = []) {
  const next = early.slice(0, count - entered.filter(Boolean).length);
  const misfit = next.findIndex((face) => Number(face) > Number(sides));
  return misfit < 0 ? next : next.slice(0, misfit);
}

export function closePad() {
  promptShown = "";
  byId("dice-dialog").close();
}

export function focusNextDie() {
  const fields = all("#dice-faces input");
  (fields.find((field) => !field.value) ?? fields.at(-1)).focus();
}

function drawPrompt(label, { text, count, sides, soFar = "[]" }) {
  // A phone's keyboard would cover the keys.
  const inputMode = sides > HIGHEST_KEY ? "numeric" : "none";
  const die = { inputMode, autocomplete: "off", required: true, placeholder: `d${sides}` };
  const fields = Array.from({ length: count }, (_, at) =>
    make("input", { ...die, ariaLabel: `Die ${at + 1}` }),
  );
  const line = ([purpose, sides, faces]) => {
    const dice = faces.map((face) => make("span", { className: `die d${sides}` }, String(face)));
    return make("span", { className: "blow" }, purpose, ...dice);
  };
  byId("dice-title").textContent = text;
  byId("dice-for").textContent = `For: ${label}`;
  byId("dice-faces").replaceChildren(...fields);
  byId("dice-so-far").replaceChildren(...JSON.parse(soFar).map(line));
}

function noteFor({ question, early = [] }) {
  if (question?.problem) return "";
  if (early.length) return `Tapped before the die was named: ${early.join(", ")}.`;
  return question?.sides > HIGHEST_KEY ? "Type what each die shows." : "";
}

function drawNote(item) {
  const problem = item.question?.problem ?? "";
  const offered = item.question && !problem ? earlyThatFit(item.question, item.early) : [];
  Object.assign(byId("dice-problem"), { hidden: !problem, textContent: problem });
  if (byId("dice-early").textContent !== noteFor(item))
    byId("dice-early").textContent = noteFor(item);
  byId("dice-use-early").hidden = !offered.length;
  byId("dice-use-early").textContent = `Use ${offered.join(", ")}`;
}

function drawThrow({ question, early = [] }, { sides, entered = [], before }) {
  const waiting = !question;
  byId("dice-form").toggleAttribute("data-waiting", waiting);
  for (const [at, field] of all("#dice-faces input").entries()) {
    if (field.value.trim() !== (entered[at] ?? "")) field.value = entered[at] ?? "";
    field.readOnly = waiting;
  }
  // Until the next die is named, it may be any.
  for (const key of all("#dice-pad button")) {
    key.disabled = !waiting && (sides > HIGHEST_KEY || Number(key.value) > sides);
  }
  const canTakeBack = early.length || (!waiting && (before || entered.some(Boolean)));
  byId("dice-back").ariaDisabled = String(!canTakeBack);
  byId("dice-use").ariaDisabled = String(waiting);
}

// While an answer is on its way, the last prompt stays in view.
export function showPad(item) {
  const dialog = byId("dice-dialog");
  const prompt = item.question ?? item.lastPrompt;
  const name = `${item.key} ${prompt.faces}`;
  const isNew = name !== promptShown || !dialog.open;
  if (isNew) drawPrompt(item.label, prompt);
  drawThrow(item, prompt);
  drawNote(item);
  if (!isNew) return;
  const followsAnAnswer = dialog.open && !prompt.entered;
  promptShown = name;
  promptShownAt = followsAnAnswer ? performance.now() : -Infinity;
  if (!dialog.open) dialog.showModal();
  byId("dice-so-far").scrollTop = byId("dice-so-far").scrollHeight;
  focusNextDie();
}
