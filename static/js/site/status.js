// Says whether all is saved, and what is wrong with the line.

import { byId, make } from "./dom.js";
import { dismiss, noticeOf, notify } from "./notices.js";
import { hold, lineChanged, lineFailure, sendNow } from "./outbox.js";
import {
  isAskingForDice,
  isInMemoryOnly,
  isOver,
  queueChanged,
  queued,
  sendable,
} from "./queue.js";
import { KEPT_AT, meansAway } from "./server.js";

const CAUSES = {
  0: "The server cannot be reached.",
  403: "The server did not accept this page’s cookies.",
  503: "The server cannot save just now.",
};

const SAVING = "Saving…";
const ROLLING = "Rolling…";

// The trouble that the player has read and put away. The status then stands for its notice.
let putAway = null;
// A copy has a line of its own to say that the server is away.
let isKnown = Boolean(KEPT_AT);

function statusWords({ saved, offline }) {
  const open = queued().filter((item) => !isOver(item));
  const count = open.length;
  if (!count) return lineFailure() ? (offline ?? saved) : saved;
  const questions = open.filter(({ question }) => question);
  if (!sendable().length)
    return questions.every(isAskingForDice) ? ROLLING : `Not saved (${count})`;
  return lineFailure() ? `Not saved yet (${count})` : SAVING;
}

function showStatus() {
  const status = byId("status");
  if (!status) return;
  const words = statusWords(status.dataset);
  const why = { type: "button", className: "link", onclick: () => setPutAway(null) };
  if (!putAway) status.textContent = words;
  else if (status.firstElementChild) status.firstElementChild.textContent = words;
  else status.replaceChildren(make("button", why, words));
  status.classList.toggle(
    "warn",
    ![status.dataset.saved, SAVING, ROLLING].includes(status.textContent),
  );
}

function outlook() {
  if (!sendable().length) return "Trying again.";
  if (queued().some(isInMemoryOnly)) {
    return "This browser has no room to keep your changes, so leave this page open until they are sent.";
  }
  return "Your changes are kept here, and will be sent when it works again.";
}

function showTrouble() {
  if (!lineFailure()) {
    putAway = null;
    return dismiss("trouble");
  }
  const { status, outage } = lineFailure();
  const cause = outage ?? CAUSES[status] ?? `The server answered with an error (${status}).`;
  const trouble = `${cause} ${queued().some(isInMemoryOnly)}`;
  if (isKnown && meansAway(lineFailure()) && !queued().some(isInMemoryOnly)) putAway = trouble;
  if (trouble === putAway) return;
  putAway = null;
  const text = `${cause} ${outlook()}`;
  const choices = { "Try again": sendNow };
  // One change that the server cannot digest must not hold up the rest for ever.
  if (sendable().length && status) choices["Skip this change"] = skipFirst;
  if (byId("status")) choices["Play on"] = () => setPutAway(trouble);
  if (noticeOf("trouble")?.firstChild.textContent !== text)
    notify(text, { kind: "trouble", choices });
}

function setPutAway(trouble) {
  putAway = trouble;
  isKnown = false;
  showTrouble();
  showStatus();
}

function skipFirst() {
  const [item] = sendable();
  if (item) hold(item, { kind: "refusal", text: "That change was not saved." });
  sendNow();
}

for (const news of [queueChanged, lineChanged]) {
  news.listen(showTrouble);
  news.listen(showStatus);
}
lineChanged.listen(() => {
  isKnown &&= Boolean(lineFailure());
});
document.addEventListener("DOMContentLoaded", showStatus);
