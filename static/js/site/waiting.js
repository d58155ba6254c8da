// The queued changes that the page should show as made, since the server has not yet drawn them.

import { byId, make, signal } from "./dom.js";
import { lineChanged, lineFailure } from "./outbox.js";
import { afterSwap } from "./panels.js";
import { queueChanged, queued } from "./queue.js";

// Also after the server has drawn over what was shown of them.
export const heldChanged = signal();
// From a failure of the line until all that gathered meanwhile has been sent.
let isBehind = false;
let told = "";

export function waitingChanges() {
  // A change whose answer was lost is in the queue, and in what the server drew as well.
  const drawn = JSON.parse(byId("undo")?.dataset.steps ?? "[]").map(([, key]) => key);
  const items = queued().filter(({ question }) => !question);
  const undrawn = items.filter(({ key }) => !drawn.includes(key));
  const isUndone = (key) => items.findLast(({ step }) => step?.key === key)?.verb === "undo";
  // An Undo of a waiting change shows as that change's absence.
  const isOfWaiting = (step) => step && undrawn.some(({ key }) => key === step.key);
  return undrawn.filter(({ key, step }) => !isUndone(key) && !isOfWaiting(step));
}

export const isHeldUp = () => isBehind;

// Those that the line has held up. Others are answered too soon to be worth drawing.
export const heldChanges = () => (isBehind ? waitingChanges() : []);

export const waitingTag = () => make("span", { className: "tag waiting" }, "waiting");

function tell(isRedrawn) {
  const wasBehind = isBehind;
  isBehind = Boolean(lineFailure()) || (isBehind && waitingChanges().length > 0);
  if (!isBehind && !wasBehind) return;
  document.body.classList.toggle("behind", isBehind);
  const state = [isBehind, !lineFailure(), ...heldChanges().map(({ key }) => key)].join();
  if (state === told && !isRedrawn) return;
  told = state;
  heldChanged.tell();
}

queueChanged.listen(() => tell(false));
lineChanged.listen(() => tell(false));
afterSwap.listen(() => tell(true));
document.addEventListener("DOMContentLoaded", () => tell(true));
