// Draws the whole page again, when its panels are not enough: after a new release, for one.

import { tellWorker } from "./copies.js";
import { signal } from "./dom.js";
import { lineFailure, pageOutdated } from "./outbox.js";
import { isInMemoryOnly, queued } from "./queue.js";
import { newRelease } from "./server.js";

const AT_REST_MS = 3000;
const LOOK_MS = 500;
let touchedAt = -Infinity;
let timer = 0;

export const reloading = signal();

async function reload() {
  reloading.tell();
  await tellWorker("reloading", { path: location.pathname });
  location.reload();
}

// The queue and unsent typing outlast a reload, unless the browser had no room for them.
const isSafe = () =>
  performance.now() - touchedAt > AT_REST_MS &&
  !lineFailure() &&
  !document.querySelector("dialog[open]") &&
  !queued().some(isInMemoryOnly);

export function reloadWhenSafe() {
  timer ||= setInterval(() => {
    if (!isSafe()) return;
    clearInterval(timer);
    reload();
  }, LOOK_MS);
}

for (const type of ["pointerdown", "keydown", "input"]) {
  addEventListener(type, () => {
    touchedAt = performance.now();
  });
}

newRelease.listen(reloadWhenSafe);
pageOutdated.listen(() => {
  // It will be a different page, which should open at its top.
  scrollTo(0, 0);
  reload();
});
