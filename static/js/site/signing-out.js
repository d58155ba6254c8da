// Whoever uses this browser next must find nothing of the last player's in it.
import { tellWorker } from "./copies.js";
import { unsentTexts } from "./drafts.js";
import { notify } from "./notices.js";
import { bodyOf } from "./outbox.js";
import { queuedElsewhere, remove } from "./queue.js";
import { csrfToken, HOME } from "./server.js";
import { browserStore, tabStore } from "./storage.js";

const TIMEOUT_MS = 10000;
const counted = (count, noun) => count && `${count} ${noun}${count === 1 ? "" : "s"}`;
const canBeSent = ({ question }) => !question;

let isErased = false;

function erase() {
  const keysOff = browserStore.get("keys off");
  browserStore.clear();
  tabStore.clear();
  if (keysOff) browserStore.set("keys off", true);
  tellWorker("forget");
  isErased = true;
}

// In order, and no further than a hero's first change that is not accepted.
async function sendAll() {
  const stuck = new Set();
  for (const item of queuedElsewhere().filter(canBeSent)) {
    if (stuck.has(item.home)) continue;
    const answer = await fetch(`${item.home}do/${item.verb}/`, {
      method: "POST",
      body: bodyOf(item),
      headers: { "X-CSRFToken": csrfToken() },
      signal: AbortSignal.timeout(TIMEOUT_MS),
    }).catch(() => null);
    if (answer?.status === 200 && answer.headers.has("Hero-Version")) remove(item);
    else stuck.add(item.home);
  }
}

function whatIsKept() {
  const kept = [
    counted(queuedElsewhere().length, "unsaved change"),
    counted(unsentTexts().length, "unfinished text"),
  ];
  return kept.filter(Boolean).join(" and ");
}

function askWhatToDo(goOn, trouble = "") {
  const choices = {};
  if (queuedElsewhere().some(canBeSent)) {
    choices[trouble ? "Try again" : "Send them first"] = async () => {
      await sendAll();
      if (whatIsKept()) askWhatToDo(goOn, ", which could not be sent");
      else goOn();
    };
  }
  Object.assign(choices, { "Erase them": goOn, "Stay signed in"() {} });
  notify(`This browser still holds ${whatIsKept()}${trouble}.`, { kind: "leaving", choices });
}

function judge(event) {
  const { target: form, submitter } = event;
  if (!form.matches("[data-signs-out]") || isErased) return;
  if (!whatIsKept()) return erase();
  event.preventDefault();
  event.stopImmediatePropagation();
  askWhatToDo(() => {
    erase();
    form.requestSubmit(submitter);
  });
}

addEventListener("submit", judge, true);
// Each other tab has drafts of its own, and may be showing private notes.
addEventListener("storage", ({ key }) => {
  if (key !== null) return;
  tabStore.clear();
  if (HOME) location.replace(`/account/sign-in/?next=${HOME}`);
});
