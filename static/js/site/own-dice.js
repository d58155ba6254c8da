// With real dice, the server says what to roll next and the action is sent again with the faces
// so far. Nothing is saved until the last die is in, so this serves every action that rolls.

import { all, byId, make, on } from "./dom.js";
import { lineChanged, lineFailure } from "./outbox.js";
import { queueChanged, queued, remove, update } from "./queue.js";
import { tabStore } from "./storage.js";

let promptShown = "";

const awaitingDice = () => queued().find(({ question }) => question?.kind === "dice");

function showPrompt() {
  const dialog = byId("dice-dialog");
  if (!dialog) return;
  const item = awaitingDice();
  if (item) return ask(dialog, item);
  // It stays open between two prompts of one roll.
  if (lineFailure() || !queued().some((one) => one.lastPrompt && !one.question)) {
    promptShown = "";
    dialog.close();
  }
}

function showSoFar(rolls) {
  const line = ([purpose, sides, faces]) => {
    const dice = faces.map((face) => make("span", { className: `die d${sides}` }, String(face)));
    return make("span", { className: "blow" }, purpose, ...dice);
  };
  byId("dice-so-far").replaceChildren(...rolls.map(line));
  byId("dice-so-far").hidden = !rolls.length;
}

function ask(dialog, { key, label, question }) {
  const { text, count, sides, faces, soFar = "[]", problem = "" } = question;
  Object.assign(byId("dice-problem"), { hidden: !problem, textContent: problem });
  if (promptShown === `${key} ${faces}` && dialog.open) return;
  promptShown = `${key} ${faces}`;
  const die = { className: "short", inputMode: "numeric", autocomplete: "off", required: true };
  const fields = Array.from({ length: count }, (_, at) =>
    make("input", { ...die, placeholder: `d${sides}`, ariaLabel: `Die ${at + 1}` }),
  );
  byId("dice-title").textContent = text;
  byId("dice-for").textContent = `For: ${label}`;
  byId("dice-faces").replaceChildren(...fields);
  showSoFar(JSON.parse(soFar));
  if (!dialog.open) dialog.showModal();
  byId("dice-so-far").lastChild?.scrollIntoView({ block: "nearest" });
  fields[0].focus();
}

function cancel(event) {
  event.preventDefault();
  const item = awaitingDice();
  if (item) remove(item);
  else byId("dice-dialog").close();
}

on("submit", "#dice-form", (form, event) => {
  event.preventDefault();
  const item = awaitingDice();
  if (!item) return;
  const faces = [item.question.faces, ...all("input", form).map((field) => field.value.trim())];
  update(item, { faces: faces.join(" "), lastPrompt: item.question, question: null });
});
on("click", "#dice-cancel", (_, event) => cancel(event));
byId("dice-dialog")?.addEventListener("cancel", cancel);
// A browser may close a dialog unasked, and a roll that waits must not be left without one.
byId("dice-dialog")?.addEventListener("close", showPrompt);
on("input", "#own-dice", (box) => tabStore.set("own dice", box.checked));

queueChanged.listen(showPrompt);
lineChanged.listen(showPrompt);
document.addEventListener("DOMContentLoaded", () => {
  if (byId("own-dice")) byId("own-dice").checked = Boolean(tabStore.get("own dice"));
  showPrompt();
});
