// The changes that the server has not yet accepted: one queue for a hero, shared by all its tabs.
// Each item is stored under a name of its own, so that two tabs never write over each other.
//
// An item is complete when it is made:
//   verb, values   what to send          key     makes sending it twice harmless
//   label          what the player did   tab     where they did it
//   faces          own dice so far       sent    it may have reached the server
//   rolled         what it came to here  offline  the browser threw the faces
//   question       what the player must answer first: dice, a clash or a refusal

import { signal } from "./dom.js";
import { HOME } from "./server.js";
import { browserStore, tabStore } from "./storage.js";

const PREFIX = "change ";
// Listeners are told whether it was another tab that changed the queue.
export const queueChanged = signal();

export function newKey() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

const TAB = tabStore.get("tab") ?? newKey();
tabStore.set("tab", TAB);

const nameOf = (item) => `${PREFIX}${item.home} ${item.key}`;

function itemsUnder(prefix) {
  const items = browserStore.names(prefix).map(browserStore.get).filter(Boolean);
  return items.sort((a, b) => a.order - b.order || a.key.localeCompare(b.key));
}

export const queued = () => itemsUnder(`${PREFIX}${HOME} `);
export const queuedElsewhere = () =>
  itemsUnder(PREFIX).filter((item) => item.home !== HOME && !isOver(item));
export const latestOf = (item) => browserStore.get(nameOf(item));
export const isFromThisTab = (item) => item.tab === TAB;
export const isInMemoryOnly = (item) => browserStore.isInMemoryOnly(nameOf(item));

// A refusal ends once it has been seen, unless the item holds the only copy of some typing.
export const isPassingRefusal = ({ question, typed, was, form, wentBack }) =>
  question?.kind === "refusal" && !(typed?.length && (form ? !wentBack : was !== undefined));
export const isOver = (item) => Boolean(item.seen) && isPassingRefusal(item);

export const isAskingForDice = ({ question }) => question?.kind === "dice";

// Dice hold up all that follows them. Any other question is passed over.
export function sendable() {
  const items = queued();
  const dice = items.findIndex(isAskingForDice);
  return items.slice(0, dice < 0 ? undefined : dice).filter(({ question }) => !question);
}

// For a control with data-awaits, whose second tap before the answer is impatience.
export const isAwaited = ({ verb, values }) =>
  queued().some((item) => item.verb === verb && item.values === values && !item.question);

// The new item is stored before the old one goes, so that no moment has neither.
export function enqueue(fields, replacing = null) {
  const at = Date.now();
  const order = Math.max(at, (queued().at(-1)?.order ?? 0) + 1);
  const about = document.body.dataset.about;
  const item = { key: newKey(), home: HOME, about, tab: TAB, at, order, ...fields };
  browserStore.set(nameOf(item), item);
  if (replacing) browserStore.remove(nameOf(replacing));
  queueChanged.tell(false);
  return item;
}

export function update(item, changes) {
  const latest = latestOf(item);
  if (!latest) return;
  browserStore.set(nameOf(item), { ...latest, ...changes });
  queueChanged.tell(false);
}

export function remove(...items) {
  for (const item of items) browserStore.remove(nameOf(item));
  if (items.length) queueChanged.tell(false);
}

addEventListener("storage", ({ key }) => {
  if (key === null || key.startsWith(`${PREFIX}${HOME} `)) queueChanged.tell(true);
});
