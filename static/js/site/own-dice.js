// With real dice, the server says what to roll next and the action is sent again with the faces
// so far. Nothing is saved until the last die is in, so this serves every action that rolls.
//
// All that the pad shows is kept on the queued item, and so outlives a reload:
//   question.entered   the faces of this throw       question.before   the prompt before this one
//   lastPrompt         the prompt just answered      early             taps for a die not yet named
//   rest               the server throws the others  cancelled         ask for no more

import {
  closePad,
  earlyThatFit,
  facesEntered,
  focusNextDie,
  promptAge,
  showPad,
} from "./dice-pad.js";
import { byId, on } from "./dom.js";
import { lineChanged, lineFailure } from "./outbox.js";
import { isAskingForDice, queueChanged, queued, remove, update } from "./queue.js";
import { tabStore } from "./storage.js";

// A tap that comes sooner than this after a prompt was made without having read it.
const READING_MS = 200;

// When the line fails between two prompts, the pad makes way for the notice.
const isBetweenPrompts = (item) =>
  item.lastPrompt && !item.question && !item.cancelled && !lineFailure();
const rolling = () => queued().find((item) => isAskingForDice(item) || isBetweenPrompts(item));

function showPrompt() {
  if (!byId("dice-dialog")) return;
  const item = rolling();
  if (item) showPad(item);
  else closePad();
}

function keep(item, entered, changes = {}) {
  update(item, { question: { ...item.question, entered, problem: "" }, ...changes });
}

function send(item, entered, changes = {}) {
  const lastPrompt = { ...item.question, entered, problem: "" };
  const faces = [lastPrompt.faces, ...entered].join(" ");
  update(item, { faces, lastPrompt, question: null, early: [], ...changes });
}

// Fills the empty fields in turn. The last face of a throw sends it.
function give(item, faces, changes = {}) {
  const left = [...faces];
  // What was typed and refused gives way too.
  const isKept = (face) => /^\d+$/.test(face) && Number(face) <= item.question.sides;
  const entered = facesEntered().map((face) => (isKept(face) ? face : (left.shift() ?? "")));
  if (left.length) entered[entered.length - 1] = left[0];
  if (entered.every(Boolean)) send(item, entered, changes);
  else keep(item, entered, changes);
}

function withoutLast(entered) {
  const last = entered.findLastIndex(Boolean);
  return entered.map((face, at) => (at === last ? "" : face));
}

function takeBack(item) {
  const { question, early = [] } = item;
  if (early.length) return update(item, { early: early.slice(0, -1) });
  if (!question) return;
  if (facesEntered().some(Boolean)) return keep(item, withoutLast(facesEntered()));
  const { before } = question;
  if (!before) return;
  update(item, {
    faces: before.faces,
    lastPrompt: before.before,
    question: { ...before, entered: withoutLast(before.entered ?? []) },
  });
}

function cancel(event) {
  event.preventDefault();
  const item = rolling();
  if (!item) closePad();
  else if (item.question) remove(item);
  // The faces on their way may be the last, and then the roll stands.
  else update(item, { cancelled: true });
}

function onPad(type, selector, handle) {
  on(type, selector, (control, event) => {
    if (type === "submit") event.preventDefault();
    const item = rolling();
    if (!item) return;
    handle(item, control, event);
    // After a click, typing goes on in the next field. A keyboard keeps its place.
    const keepsFocus = type !== "click" || (event.detail === 0 && !control.hidden);
    if (!keepsFocus && byId("dice-dialog").open) focusNextDie();
  });
}

// Which die comes next depends on the last, so an early tap is offered and never assumed.
onPad("click", "#dice-pad button", (item, key, { timeStamp }) => {
  if (item.question && promptAge(timeStamp) >= READING_MS) give(item, [key.value]);
  else update(item, { early: [...(item.early ?? []), key.value] });
});
onPad("click", "#dice-use-early", (item) => {
  const faces = item.question ? earlyThatFit(item.question, item.early) : [];
  if (faces.length) give(item, faces, { early: item.early.slice(faces.length) });
});
onPad("click", "#dice-back", takeBack);
onPad("click", "#dice-rest", (item) => {
  if (item.question) send(item, facesEntered(), { rest: true });
  else update(item, { rest: true });
});
onPad("input", "#dice-faces input", (item) => item.question && keep(item, facesEntered()));
onPad("submit", "#dice-form", (item) => item.question && send(item, facesEntered()));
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
