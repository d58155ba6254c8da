// While the server is away, a control says that it needs the server, or that its change is waiting.

import { canWait, isCounted } from "./can-wait.js";
import { actionOf, labelOf } from "./controls.js";
import { moveOf } from "./counters.js";
import { afterFrame, all, byId, on } from "./dom.js";
import { notify } from "./notices.js";
import { lineFailure, posted } from "./outbox.js";
import { afterAnySwap } from "./panels.js";
import { heldChanged, heldChanges } from "./waiting.js";
import { isShownAsLine } from "./waiting-lines.js";

const NEEDS_SERVER = "needs server";
const OPENERS = "[hx-target='#dialog-body']:not(.row-name, .more, .avatar-button)";
// The buttons of other dialogs only turn grey, or the words would be everywhere.
const DIALOGS_OF_PLAY = ["cast", "defy_death", "end_session", "foes", "rest", "tables"];
const GREY = "";
const TO_LEVEL_UP = "a#level-up, a.banner.due";

const isSubmit = (button) => button.type === "submit" && button.form?.matches("[data-do]");

// As much of the change that a button would make as tells whether it can wait.
function changeOf(button) {
  const move = moveOf(button);
  if (!isSubmit(button)) return button.dataset.do && { ...actionOf(button), move };
  const { form, name, value } = button;
  const values = new FormData(form);
  if (name) values.set(name, value);
  const field = "autosave" in form.dataset;
  return { ...actionOf(button.dataset.do ? button : form, values), form: form.id, move, field };
}

// Null if the button works as ever.
function needOf(button) {
  if (button.matches(TO_LEVEL_UP)) return NEEDS_SERVER;
  const change = changeOf(button);
  if (change) return canWait(change) ? null : NEEDS_SERVER;
  const dialog = new URLSearchParams(button.getAttribute("hx-get") ?? "").get("dialog");
  if (!button.matches(OPENERS) || byId(`stand-in-${dialog}`)) return null;
  return DIALOGS_OF_PLAY.includes(dialog) ? NEEDS_SERVER : GREY;
}

function cameFrom(button, item) {
  if (item.step) return button.id === item.verb;
  if (item.form) {
    const isItsLabel = `${item.label} `.startsWith(`${labelOf(button)} `);
    return isSubmit(button) && button.form.id === item.form && isItsLabel;
  }
  const action = button.dataset.do && actionOf(button);
  return action?.verb === item.verb && action.values === item.values;
}

export const isWritten = ({ form, verb }) => form === "write-form" && verb !== "ask_oracle";
const isRoll = (item) => item.rolled || (item.form === "tray" && canWait(item));

// Whether the page has a better way to show a waiting change than by its label.
export const showsItself = (item) =>
  Boolean(item.field) ||
  item.form === "write-form" ||
  isCounted(item) ||
  isRoll(item) ||
  isShownAsLine(item);

function marksWanted() {
  const held = heldChanges();
  const marks = new Map();
  const unshown = held.filter((item) => !showsItself(item));
  for (const button of all(`button, ${TO_LEVEL_UP}`)) {
    const count = unshown.filter((item) => cameFrom(button, item)).length;
    const need = lineFailure() && needOf(button);
    if (count) marks.set(button, count > 1 ? `${count} waiting` : "waiting");
    else if (need !== null) marks.set(button, need);
  }
  for (const id of held.flatMap(({ shown = {} }) => Object.keys(shown))) {
    if (byId(id)) marks.set(byId(id), "waiting");
  }
  return marks;
}

function showMarks() {
  const marks = marksWanted();
  for (const control of all("[data-away]").filter((marked) => !marks.has(marked))) {
    control.removeAttribute("data-away");
    control.removeAttribute("aria-description");
  }
  for (const [control, words] of marks) {
    if (control.dataset.away === words) continue;
    control.dataset.away = words;
    const said = [NEEDS_SERVER, GREY].includes(words) ? "needs the server" : words;
    control.setAttribute("aria-description", said);
  }
}

// After others have dressed the tray's button for its kind of roll.
const showSoon = () => queueMicrotask(showMarks);
// It reads every form, which a roll or a counter should not wait for.
heldChanged.listen(() => afterFrame(showMarks));
afterAnySwap.listen(() => lineFailure() && showSoon());
// A dialog closes, and takes the button that would say so with it.
posted.listen((item) => {
  if (!lineFailure() || !item.inDialog || showsItself(item)) return;
  queueMicrotask(() => notify(`Waiting for the server: ${item.label}`, { good: true }));
});
on("change", "#mode", () => lineFailure() && showSoon());
