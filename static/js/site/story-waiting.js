// While the line is down, the story goes on with what was written and rolled here.

import { byId, make } from "./dom.js";
import { thrownOf } from "./offline-rolls.js";
import { lineChanged, lineFailure } from "./outbox.js";
import { afterSwap } from "./panels.js";
import { queueChanged } from "./queue.js";
import { waitingChanges } from "./waiting.js";

const tag = (words) => make("span", { className: "tag" }, words);

function asRoll({ verb, rolled, offline }) {
  const aside = verb === "ask_oracle" ? rolled.label.toLowerCase() : rolled.terms;
  const summary = make("span", { className: "summary" }, rolled.summary);
  const tags = [tag(offline ? "rolled offline" : "own dice"), " ", tag("waiting")];
  const gist = make("div", { className: "gist" }, summary, aside && ` · ${aside}`, " ", ...tags);
  return make("li", { className: "aside" }, gist, thrownOf(rolled));
}

function asProse({ verb, typed, label }) {
  const words = make(verb === "new_scene" ? "b" : "span", {}, typed[0] ?? label);
  return make("li", { className: "prose" }, words, " ", tag("waiting"));
}

function showWaiting() {
  const isWritten = ({ form, verb }) => form === "write-form" && verb !== "ask_oracle";
  const items = waitingChanges().filter(
    (item) => item.rolled || (lineFailure() && isWritten(item)),
  );
  const [list, keys] = [byId("story-waiting"), items.map(({ key }) => key).join()];
  if (list.dataset.of === keys) return;
  list.dataset.of = keys;
  list.replaceChildren(...items.map((item) => (item.rolled ? asRoll : asProse)(item)));
}

if (byId("story-waiting")) {
  for (const news of [queueChanged, lineChanged, afterSwap]) news.listen(showWaiting);
  document.addEventListener("DOMContentLoaded", showWaiting);
}
