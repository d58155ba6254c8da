// A roll shows in the story. Where that is out of sight, it shows above the dock or as a notice.

import { dockLowered } from "./dock.js";
import { byId, isShown, make, on, onResize } from "./dom.js";
import { announce, dismiss, notify } from "./notices.js";
import { rolledHere, thrownOf } from "./offline-rolls.js";
import { accepted } from "./outbox.js";
import { afterAnySwap, afterSwap } from "./panels.js";
import { isInSight, isPhone, paneShown } from "./panes.js";
import { scroller } from "./story.js";
import { postStep } from "./undo.js";

const NEAR_THE_END_PX = 80;
let readsOn = true;
let shareAbove = 0;
let width = innerWidth;

const storyIsInSight = () => byId("story-lines") && isInSight("story");

// The story follows its newest line, unless the player has gone back to read.
function followStory() {
  if (readsOn && storyIsInSight()) scroller().scrollTop = scroller().scrollHeight;
}

function noteScroll() {
  if (!storyIsInSight()) return;
  const { scrollHeight, scrollTop, clientHeight } = scroller();
  readsOn = scrollHeight - scrollTop - clientHeight < NEAR_THE_END_PX;
  shareAbove = scrollTop / scrollHeight;
}

// When a phone is turned, Chromium keeps the pinned header in its place, and not the story.
function keepPlace() {
  if (width === innerWidth) return;
  width = innerWidth;
  if (readsOn) followStory();
  else if (storyIsInSight()) scroller().scrollTop = shareAbove * scroller().scrollHeight;
}

// On a phone a notice stands over the story's end, so the story rises clear of it. The room stays
// until the story next changes, or the words would drop while they are being read.
function clearNotices() {
  const notices = byId("notices");
  const isOver = isPhone() && notices.childElementCount && !notices.closest("dialog");
  byId("story-waiting").style.marginBottom = isOver ? `${notices.offsetHeight}px` : "";
  followStory();
}

function hideResult() {
  if (byId("result")) byId("result").hidden = true;
}

function showRoll(item, outcome) {
  const step = item.rolled ? { key: item.key } : { number: +outcome.dataset.entry };
  const undo = () => postStep("undo", { ...step, summary: item.label });
  if (
    !byId("play") ||
    (document.querySelector("dialog[open]:not(#dice-dialog)") && !item.inDialog)
  ) {
    const notice = notify("", { choices: { "Undo this": undo, OK() {} } });
    notice.classList.add("good");
    return notice.firstChild.replaceChildren(...outcome.childNodes);
  }
  announce(outcome.textContent);
  if (storyIsInSight()) return;
  const round = byId("last-round");
  if (isShown(round) && round.dataset.entry === outcome.dataset.entry) return hideResult();
  const close = { type: "button", className: "more", ariaLabel: "Put away", onclick: hideResult };
  byId("result").replaceChildren(make("p", {}, ...outcome.childNodes), make("button", close, "×"));
  byId("result").hidden = false;
}

rolledHere.listen((item) => {
  const summary = `${item.rolled.summary.replace(/\.+$/, "")}.`;
  showRoll(item, make("p", {}, summary, thrownOf(item.rolled)));
  readsOn = true;
  followStory();
});
accepted.listen((item, outcome) => {
  if (item.rolled) return;
  // A result tells of the hero as they were.
  if (!item.field) hideResult();
  if (outcome?.dataset.entry) showRoll(item, outcome);
  if (!outcome?.dataset.entry && !["write-form", "end-session-form"].includes(item.form)) return;
  readsOn = true;
  followStory();
});
// A notice must not stand between a field and its buttons.
on(
  "focusin",
  "input, textarea",
  () => document.querySelector("#notice-news .thrown") && dismiss("news"),
);
// Good news has been read by the time that a menu is opened under it.
on(
  "click",
  ".menu > summary",
  () => document.querySelector("#notice-news.good") && dismiss("news"),
);
on("input", ".pick input", hideResult);
// The options need its room.
on("click", "#tray-toggle", hideResult);
dockLowered.listen(hideResult);
paneShown.listen(hideResult);
paneShown.listen(followStory);
afterAnySwap.listen(() => queueMicrotask(followStory));
addEventListener("scroll", noteScroll, true);
addEventListener("resize", keepPlace);
if (byId("story-waiting")) {
  const [waiting, notices] = [byId("story-waiting"), byId("notices")];
  // The box grows with its text, and on a phone the tray takes its place.
  onResize([byId("write-form"), waiting], followStory);
  onResize([notices], () => notices.childElementCount && clearNotices());
  afterSwap.listen(() => waiting.style.marginBottom && clearNotices());
}
