// Has the service worker keep this page, and knows which pages it has. Plain HTTP has no worker.

import { signal } from "./dom.js";
import { lineChanged, lineFailure } from "./outbox.js";
import { afterAnySwap, redrawnPanels } from "./panels.js";
import { sendable } from "./queue.js";
import { HOME, KEPT_AT, RELEASE } from "./server.js";

const ANSWER_MS = 1000;
const workers = navigator.serviceWorker;
const script = document.documentElement.dataset.worker;
export const IS_OF_OWN_HERO = Boolean(HOME?.startsWith("/heroes/"));
const path = IS_OF_OWN_HERO ? HOME : location.pathname;
let kept = [];

export const copiesListed = signal();
export const hasCopy = (address) => kept.includes(address);

async function listCopies() {
  if (!workers?.controller) return;
  // A browser that refuses storage has no copies.
  const pages = await caches.open("traitsheet pages").catch(() => null);
  kept = ((await pages?.keys()) ?? []).map(({ url }) => url);
  copiesListed.tell();
}

function tell(worker, type, about) {
  const { port1, port2 } = new MessageChannel();
  worker.postMessage({ type, path, ...about }, [port2]);
  return new Promise((done) => {
    port1.onmessage = done;
  });
}

export function tellWorker(type, about) {
  if (!workers?.controller) return;
  const late = new Promise((done) => setTimeout(done, ANSWER_MS));
  return Promise.race([tell(workers.controller, type, about), late]);
}

async function keep() {
  // It is refused where cookies or storage are, and an installed worker needs no server.
  await workers.register(script).catch(() => {});
  const { active } = await workers.ready;
  await tell(active, "opened", { release: RELEASE, isCopy: Boolean(KEPT_AT) });
  listCopies();
}

function renewAfterChanges() {
  let { version } = document.body.dataset;
  afterAnySwap.listen(() => {
    if (version === document.body.dataset.version) return;
    version = document.body.dataset.version;
    if (location.pathname === HOME)
      tellWorker("redrawn", { version, release: RELEASE, html: redrawnPanels() });
    tellWorker("changed");
  });
  // A change that is on its way will reach the server after this page has gone.
  const leave = () => tellWorker(sendable().length && !lineFailure() ? "changed" : "hidden");
  document.addEventListener("visibilitychange", () => document.hidden && leave());
  addEventListener("pagehide", leave);
}

listCopies();
lineChanged.listen(listCopies);
workers?.addEventListener("controllerchange", listCopies);
if (workers && script && (IS_OF_OWN_HERO || ["/", "/rules/"].includes(path))) {
  if (!KEPT_AT) addEventListener("load", keep);
  if (IS_OF_OWN_HERO) renewAfterChanges();
  // Whatever was missed while the server was away.
  lineChanged.listen(() => lineFailure() || keep());
}
