// Sends the queue, one item at a time and in order, and fetches fresh panels in between.

import { signal } from "./dom.js";
import { pageState, previewedForms, showAnswer } from "./panels.js";
import {
  enqueue,
  isFromThisTab,
  latestOf,
  queueChanged,
  queued,
  remove,
  sendable,
  update,
} from "./queue.js";
import { ask, csrfToken, HOME } from "./server.js";
import { tabStore } from "./storage.js";

const FRAME_MS = 20;
const RETRY_MS = [500, 1000, 2000, 3000];
// A tab leaves another's items to it, until that tab has been quiet for this long.
const TAKEOVER_MS = 2000;
// Browsers let only a small request outlive its page.
const KEEPALIVE_CHARACTERS = 30000;
const QUESTIONS = { 409: "clash", 428: "dice" };

export const posted = signal();
// These two give the item, and the element in which the server says what happened.
export const accepted = signal();
export const refused = signal();
export const lineChanged = signal();
export const pageOutdated = signal();

let failure = null;
let failures = 0;
let busy = false;
let refreshWanted = false;
let refreshing = null;
let timer = 0;
let othersActiveAt = -Infinity;
let hurriedAt = 0;

// The last answer, if it was a failure.
export const lineFailure = () => failure;
export const isIdle = () => !busy && !failure && !sendable().length;

export function post(fields, replacing = null) {
  const faces = tabStore.get("own dice") ? "" : undefined;
  const item = enqueue({ faces, ...fields }, replacing);
  posted.tell(item);
  return item;
}

export function refresh() {
  refreshWanted = true;
  wake();
}

// For a page that knows already, and need not wait for a request of its own to fail.
export function presumeAway() {
  if (!failure) retryLater({ failed: true, status: 0 });
}

// Sends what is waiting for a pause in the typing, or for the next retry.
export function sendNow() {
  hurriedAt = Date.now();
  pump();
}

// Resolves once nothing more can be sent: all is answered, or the line has failed.
export async function whenSent() {
  do await new Promise((tick) => setTimeout(tick, sendable().length ? 20 : 0));
  while (sendable().length && !failure);
}

function pumpIn(delay) {
  clearTimeout(timer);
  timer = setTimeout(pump, delay);
}

function wake() {
  // A counter that has moved is drawn first.
  if (!failure) pumpIn(sendable()[0]?.move ? FRAME_MS : 0);
}

// An item can show in storage before the event that tells of it, so its own age counts too.
const quietFor = (item) =>
  Math.min(performance.now() - othersActiveAt, Math.abs(Date.now() - item.at));

function delayFor([item, next]) {
  if (!isFromThisTab(item)) return TAKEOVER_MS - quietFor(item);
  const stillTyping = item.pause && !next && !item.sent && item.at > hurriedAt;
  return stillTyping ? Math.min(item.pause, item.at + item.pause - Date.now()) : 0;
}

async function pump() {
  const waiting = sendable();
  const [item] = waiting;
  if (item && delayFor(waiting) > 0) return pumpIn(delayFor(waiting));
  if (item) refreshing?.abort();
  if (busy || !HOME || !(item || refreshWanted)) return;
  busy = true;
  refreshWanted = false;
  const state = pageState();
  const answer = await (item ? send(item, state) : fetchPanels(state));
  busy = false;
  if (answer.gaveWay) return pump();
  if (answer.failed) return retryLater(answer);
  setFailure(null);
  const viewHasChanged = JSON.stringify(pageState()) !== JSON.stringify(state);
  const forms = String(previewedForms());
  const outcome = showAnswer(answer, state);
  // The answer may itself change a previewed form, as a new row of picks does.
  refreshWanted ||= viewHasChanged || String(previewedForms()) !== forms;
  if (item) conclude(item, answer.status, outcome);
  // A draft and a hero in play have different pages.
  if (answer.phase !== state.phase) return stop();
  pump();
}

async function fetchPanels(state) {
  refreshing = new AbortController();
  const answer = await ask(`panels/?${new URLSearchParams(state)}`, {}, refreshing);
  const gaveWay = answer.failed && refreshing.signal.aborted && sendable().length > 0;
  refreshing = null;
  return { ...answer, gaveWay };
}

export function bodyOf(item, state = {}) {
  const body = new URLSearchParams(item.values);
  const together = item.faces ? "true" : item.faces;
  const envelope = {
    key: item.key,
    was: item.was,
    faces: item.faces,
    like_dice_together: together,
    roll_the_rest: item.rest || undefined,
    offline: item.offline || undefined,
    ...state,
  };
  for (const [name, value] of Object.entries(envelope)) {
    if (value !== undefined) body.set(name, value);
  }
  return body;
}

function send(item, state) {
  if (!item.sent) update(item, { sent: true });
  const body = bodyOf(item, state);
  const keepalive = body.toString().length < KEEPALIVE_CHARACTERS;
  const headers = { "X-CSRFToken": csrfToken() };
  return ask(`do/${item.verb}/`, { method: "POST", body, headers, keepalive });
}

function conclude(item, status, outcome) {
  const latest = latestOf(item);
  if (status === 200) {
    remove(item);
    return accepted.tell(latest ?? item, outcome);
  }
  // Another tab sent it too, and has already dealt with the answer.
  if (!latest || latest.question || latest.faces !== item.faces) return;
  const kind = QUESTIONS[status] ?? "refusal";
  // The player chose one of these two while the answer was on its way.
  if (latest.cancelled) return remove(item);
  if (kind === "dice" && latest.rest && !item.rest) return;
  hold(item, { ...outcome?.dataset, kind, text: outcome?.textContent.trim() ?? "" });
}

// Keeps an item in the queue, unsent, until the player has answered its question.
export function hold(item, question) {
  if (question.kind === "refusal" && item.lastPrompt) {
    // It was the faces that were wrong, so ask for them again.
    return update(item, { rest: false, question: { ...item.lastPrompt, problem: question.text } });
  }
  const later = queued().filter(({ order }) => order > item.order);
  const nextEdit = item.field && later.find((edit) => isBuiltOn(edit, item));
  if (nextEdit) {
    update(nextEdit, { was: item.was });
    return remove(item);
  }
  if (question.kind === "dice")
    return update(item, { question: { ...question, faces: item.faces, before: item.lastPrompt } });
  const dependants = later.filter(({ needs }) => needs?.includes(item.key));
  const skipped = dependants.map(({ label }) => ` So “${label}” was not done.`).join("");
  update(item, { question: { ...question, text: question.text + skipped } });
  remove(...dependants);
  refused.tell(item);
}

// Whether an edit of a field includes an earlier one, and so can take its place.
export function isBuiltOn(edit, earlier) {
  const text = new URLSearchParams(earlier.values).get("text");
  return edit.field === earlier.field && (edit.was === undefined || edit.was === text);
}

function setFailure(answer) {
  failures = answer ? failures + 1 : 0;
  if (answer === failure) return;
  failure = answer;
  lineChanged.tell();
}

function retryLater(answer) {
  // This browser may no longer see the page. The server's own page says why.
  if (answer.status === 404) return stop();
  refreshWanted = true;
  setFailure(answer);
  pumpIn(RETRY_MS[Math.min(failures, RETRY_MS.length) - 1]);
}

function stop() {
  busy = true;
  pageOutdated.tell();
}

let known = queued();
queueChanged.listen((byAnotherTab) => {
  const before = known;
  known = queued();
  if (byAnotherTab) {
    othersActiveAt = performance.now();
    refreshWanted ||= known.length < before.length;
  }
  wake();
});

addEventListener("online", sendNow);
// The last moment that a phone is sure to give a page.
document.addEventListener("visibilitychange", sendNow);
document.addEventListener("DOMContentLoaded", sendNow);
