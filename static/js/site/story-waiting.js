// While the line is down, the story goes on with what was written and rolled here.

import { isWritten, showsItself } from "./away-marks.js";
import { byId, make } from "./dom.js";
import { thrownOf } from "./offline-rolls.js";
import { afterSwap } from "./panels.js";
import { queueChanged } from "./queue.js";
import { heldChanged, heldChanges, waitingChanges, waitingTag } from "./waiting.js";

const tag = (words) => make("span", { className: "tag" }, words);

function asRoll({ verb, rolled, offline }) {
  const aside = verb === "ask_oracle" ? rolled.label.toLowerCase() : rolled.terms;
  const summary = make("span", { className: "summary" }, rolled.summary);
  const tags = [tag(offline ? "rolled offline" : "own dice"), " ", waitingTag()];
  const gist = make("div", { className: "gist" }, summary, aside && ` · ${aside}`, " ", ...tags);
  const thrown = thrownOf(rolled);
  // The oracle's answer stands beside its dice.
  if (verb === "ask_oracle") thrown.className = "sum";
  return make("li", { className: "aside" }, gist, thrown);
}

function asProse({ verb, typed, label }) {
  const words = make(verb === "new_scene" ? "b" : "span", {}, typed[0] ?? label);
  return make("li", { className: "prose" }, words, " ", waitingTag());
}

// Such as a round that was tapped just before the line failed.
const asLabel = ({ label }) => make("li", { className: "aside" }, label, " ", waitingTag());

const asPassage = (item) => (item.rolled ? asRoll : isWritten(item) ? asProse : asLabel)(item);

function showWaiting() {
  const held = heldChanges().map(({ key }) => key);
  const isTold = (item) =>
    isWritten(item) || !(showsItself(item) || item.verb === "clear_condition");
  const items = waitingChanges().filter(
    (item) => item.rolled || (held.includes(item.key) && isTold(item)),
  );
  const [list, keys] = [byId("story-waiting"), items.map(({ key }) => key).join()];
  if (list.dataset.of === keys) return;
  list.dataset.of = keys;
  list.replaceChildren(...items.map(asPassage));
}

if (byId("story-waiting")) {
  for (const news of [queueChanged, heldChanged, afterSwap]) news.listen(showWaiting);
  document.addEventListener("DOMContentLoaded", showWaiting);
}
