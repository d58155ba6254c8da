// Tells a second press from a second intent, by time and place. For half a second, a tap does
// nothing if it repeats the last one, or lands on something that has only just moved there.
// A control with data-repeats, such as a stepper, counts every tap.

import { all } from "./dom.js";
import { afterAnySwap, beforeSwap } from "./panels.js";
import { tabStore } from "./storage.js";

const WINDOW_MS = 500;
const FINGER_PX = 24;
const PAGE_LOAD_MS = 5000;
const CONTROLS = "button, a[href], summary, label, input, select";
const ACTING = "button[data-do], form button:not([type=button]), input[data-do]";

// The last tap that counted. `movedAt` is when something else came to be under it.
let last = tabStore.get("last tap");
if (last) last = Date.now() - last.at < PAGE_LOAD_MS ? { ...last, movedAt: Date.now() } : null;
let lastInputAt = 0;
// Where the controls were before a change that the player could not have expected.
let surprise = null;

export const isRecent = (time, now = Date.now()) => now - time < WINDOW_MS;
const repeats = (control) => "repeats" in control.dataset;
const meaningOf = (control) => repeats(control) || `${control.dataset.do} ${control.textContent}`;

function controlOf(element) {
  const control = element?.closest(CONTROLS);
  return control?.control ?? control;
}

function isStillThere({ control, meaning, x, y, byKey }) {
  const there = byKey ? document.activeElement : document.elementFromPoint(x, y);
  return Boolean(control) && controlOf(there) === control && meaningOf(control) === meaning;
}

function isSecondPress({ control, meaning, x, y, byKey, at }) {
  if (!last || byKey !== last.byKey) return false;
  if (!byKey && Math.hypot(x - last.x, y - last.y) > FINGER_PX) return false;
  if (control === last.control && meaning === last.meaning) {
    return isRecent(last.at, at) && control.matches(`button:is(${ACTING})`) && !repeats(control);
  }
  // A screen reader moves the focus with no key that the page hears.
  return isRecent(last.movedAt ?? (byKey ? 0 : last.at), at) && !isStillThere(last);
}

function wasAimedElsewhere({ control, meaning, x, y, byKey, at }) {
  if (byKey || !surprise || !isRecent(surprise.at, at) || surprise.scroll !== scrollY) return false;
  const under = surprise.spots.filter(
    ({ box }) => x >= box.left && x <= box.right && y >= box.top && y <= box.bottom,
  );
  const isIt = (spot) => spot.control === control && spot.meaning === meaning;
  return control.matches(ACTING) && under.length > 0 && !under.some(isIt);
}

function judge(event) {
  const control = controlOf(event.target);
  if (!event.isTrusted || !control) return;
  const byKey = event.detail === 0 && !event.pointerType;
  // When the finger came down: a busy phone tells the page much later.
  const at = Date.now() - (performance.now() - event.timeStamp);
  const { clientX: x, clientY: y } = event;
  const tap = { control, meaning: meaningOf(control), byKey, x, y, at };
  if (isSecondPress(tap) || wasAimedElsewhere(tap)) {
    event.preventDefault();
    event.stopImmediatePropagation();
    return;
  }
  last = tap;
  lastInputAt = at;
  surprise = null;
  tabStore.set("last tap", { ...tap, control: null });
}

// Whoever types or chooses in between means the next tap.
function forgetLastTap() {
  last = null;
  lastInputAt = Date.now();
  tabStore.remove("last tap");
}

addEventListener("click", judge, true);
addEventListener("input", ({ target }) => target === last?.control || forgetLastTap(), true);
addEventListener("keydown", ({ key }) => key === "Enter" || key === " " || forgetLastTap(), true);

beforeSwap.listen(() => {
  if (last?.control) last.wasThere = isStillThere(last);
  if (isRecent(lastInputAt)) return;
  const controls = all(CONTROLS, document.querySelector("dialog[open]") ?? document);
  const spots = controls
    .filter((element) => element.checkVisibility?.() ?? true)
    .map((element) => ({
      control: controlOf(element),
      meaning: meaningOf(controlOf(element)),
      box: element.getBoundingClientRect(),
    }));
  surprise = { spots, at: Date.now() };
});

// Once the page has settled, scrolling included.
afterAnySwap.listen(() =>
  queueMicrotask(() => {
    if (last?.wasThere && !isStillThere(last))
      Object.assign(last, { movedAt: Date.now(), wasThere: false });
    if (surprise) surprise.scroll ??= scrollY;
  }),
);
