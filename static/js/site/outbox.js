// Every change waits here until the server has answered it. They go one at a time and in order,
// each with its own key, so a slow line loses none and a retry repeats none.

const RETRY_MS = [500, 1000, 2000, 3000];
const TYPING_PAUSE_MS = 350;
const outboxName = `outbox ${document.body.dataset.home}`;
const outbox = recall(outboxName, []);
let sending = false;
let refreshing = null;
let failures = 0;
let pumpTimer = 0;
let whenEmpty = null;
let phaseChanger = null;

const isRepeat = (item, other) => item.verb === other.verb && item.values === other.values;

function dropRepeatsOf(item) {
  while (outbox.length && isRepeat(outbox[0], item)) outbox.shift();
}

function newKey() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

// An item has a `verb`, its `values` as a query string, and the id of the `field` or `form`.
function post(item, { typing = false } = {}) {
  if (phaseChanger && !item.late && isRepeat(item, phaseChanger)) return;
  const last = outbox.at(-1);
  if (typing && last?.field === item.field && !last.sent) last.values = item.values;
  else outbox.push({ key: newKey(), faces: usesOwnDice() ? "" : undefined, ...item });
  dismiss("news");
  noteOutbox();
  if (!failures) pumpIn(typing ? TYPING_PAUSE_MS : 0);
}

function noteOutbox() {
  keep(outboxName, outbox);
  leaveUnsent(wouldLoseChanges() ? outbox : []);
  const status = byId("status");
  if (!status) return;
  const waiting = failures ? `Not saved yet (${outbox.length})` : "Saving…";
  status.textContent = outbox.length ? waiting : status.dataset.saved;
  status.classList.toggle("warn", failures > 0);
}

function pumpIn(delay) {
  clearTimeout(pumpTimer);
  pumpTimer = setTimeout(pump, delay);
}

async function pump() {
  if (outbox.length) refreshing?.abort();
  if (sending || phaseChanger || !(outbox.length || refreshWanted)) return;
  sending = true;
  refreshWanted = false;
  const item = outbox[0];
  const only = item ? null : refreshOnly;
  const state = pageState(only);
  refreshOnly = null;
  const answer = await (item ? send(item) : fetchPanels(state));
  sending = false;
  if (answer.failed) return item || !outbox.length ? reportFailure(answer) : pump();
  failures = 0;
  dismiss("trouble");
  if (item && outbox[0] === item) outbox.shift();
  // A part of the page was drawn from a newer version than the rest.
  if (only && answer.version !== document.body.dataset.version) refresh();
  const outcome = show(answer);
  if (item) conclude(item, answer.status, outcome);
  noteOutbox();
  settleFields();
  // A preview is out of date if the answer has changed its form, as a new pick does.
  if (pageState().view !== state.view) refreshWanted = true;
  if (answer.phase !== document.body.dataset.phase) return changePhase(item, answer, outcome);
  if (!outbox.length && whenEmpty) return whenEmpty();
  if (outbox.length === 1 && outbox[0].field) pumpIn(TYPING_PAUSE_MS);
  else pump();
}

async function fetchPanels(state) {
  refreshing = new AbortController();
  const answer = await ask(`panels/?${new URLSearchParams(state)}`, {}, refreshing);
  refreshing = null;
  return answer;
}

function send(item, options = {}) {
  const body = new URLSearchParams(item.values);
  // Undo and Redo mean the entry that is next once the taps before them have been answered.
  if (item.late && !item.sent) item.target = byId(item.late)?.dataset.target;
  item.sent = true;
  keep(outboxName, outbox);
  const extras = { key: item.key, was: item.was, target: item.target, faces: item.faces, ...pageState() };
  for (const [name, value] of Object.entries(extras)) if (value !== undefined) body.set(name, value);
  return ask(`do/${item.verb}/`, { method: "POST", body, headers: { "X-CSRFToken": csrfToken() }, ...options });
}

function conclude(item, status, outcome) {
  const text = outcome?.textContent.trim() ?? "";
  if (concludeOwnDice(item, status, outcome)) return;
  // The taps behind a refused Undo would take back a change that the player had not seen.
  if (item.late && status !== 200) dropRepeatsOf(item);
  if (item.field) concludeField(item, status, outcome);
  else if (item.form) concludeForm(item, status === 200, text);
  else if (status !== 200) notify(text);
  if (status !== 200 || !text || item.field) return;
  if (outcome.dataset.entry) showRoll(item, outcome);
  else if (["undo", "redo"].includes(item.verb)) notify(text, { good: true });
  else announce(text);
}

// A draft and a hero in play have different pages.
function changePhase(item, answer, outcome) {
  phaseChanger = item ?? {};
  // The second half of a double click would only be refused on the next page.
  if (!phaseChanger.late) dropRepeatsOf(phaseChanger);
  noteOutbox();
  if (answer.status !== 200) notifyOnNextPage(outcome.textContent, false);
  history.scrollRestoration = "manual";
  location.reload();
}

function reportFailure({ status, outage }) {
  // A page that was open by a link or a party shows nothing more once that has ended.
  if (status === 404 && !["draft", "play"].includes(document.body.dataset.phase)) {
    outbox.length = 0;
    noteOutbox();
    return location.reload();
  }
  failures += 1;
  refreshWanted = true;
  whenEmpty = null;
  noteOutbox();
  pumpIn(RETRY_MS[Math.min(failures, RETRY_MS.length) - 1]);
  const causes = {
    0: "The server cannot be reached.",
    403: "The server did not accept this page’s cookies.",
    404: "This browser can no longer open this hero. If it is yours, open your private key link in another tab.",
    503: "The server cannot save just now.",
  };
  const cause = outage ?? causes[status] ?? `The server answered with an error (${status}).`;
  const text = `${cause} ${outbox.length ? "Your changes are kept here, and will be sent when it works again." : "Trying again."}`;
  const choices = { "Try again": pump };
  if (outbox.length && status) choices["Drop this change"] = dropFirst;
  if (byId("notice-trouble")?.firstChild.textContent !== text) notify(text, { kind: "trouble", choices });
}

function dropFirst() {
  const item = outbox.shift();
  if (item) conclude(item, 422, make("p", {}, "That change was not saved."));
  noteOutbox();
  pump();
}

// Runs `leave` once the outbox is empty. With a broken line, the next page sends the rest.
function afterSending(event, leave) {
  if (!outbox.length || failures || event.defaultPrevented) return;
  event.preventDefault();
  whenEmpty = () => ((whenEmpty = null), leave());
  pump();
}

// What a closing page can send all at once, because the order of arrival cannot spoil it: edits
// of text, and repeats of one tap. After a reload, the next page sends the rest in turn.
function partingItems() {
  const tap = outbox.find((item) => !("was" in item));
  const end = outbox.findIndex((item) => (item.late && !item.sent) || !("was" in item || isRepeat(item, tap)));
  return outbox.slice(0, end < 0 ? undefined : end);
}

const wouldLoseChanges = () => outbox.length > 0 && (failures > 0 || partingItems().length < outbox.length);

function editBefore(item) {
  const earlier = outbox.slice(0, outbox.indexOf(item)).findLast(({ field }) => field && field === item.field);
  return earlier && new URLSearchParams(earlier.values).get("text");
}

addEventListener("online", () => pump());
addEventListener("beforeunload", (event) => !phaseChanger && wouldLoseChanges() && event.preventDefault());
addEventListener("pagehide", () => {
  if (phaseChanger) return;
  for (const item of partingItems()) {
    item.sent = true;
    // A copy, because the next page may yet find that the edit before this one was refused.
    send({ ...item, was: editBefore(item) ?? item.was }, { keepalive: true });
  }
});
document.addEventListener("visibilitychange", () => document.hidden && pump());
document.addEventListener("DOMContentLoaded", () => {
  noteOutbox();
  pump();
});
