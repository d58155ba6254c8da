// Asks every two seconds whether the page's version still stands. The answer has no body.

import { isIdle, lineFailure, presumeAway, refresh } from "./outbox.js";
import { answersHeard, ask } from "./server.js";

const POLL_MS = 2000;
const HIDDEN_POLL_MS = 20000;
// A line that has only gone silent is noticed after this long.
const PATIENCE_MS = 4000;
const UNCHANGED = 204;
let timer = 0;
let wasBusy = false;

async function poll() {
  clearTimeout(timer);
  timer = setTimeout(poll, document.hidden ? HIDDEN_POLL_MS : POLL_MS);
  // Any other answer brings the panels anyway. But one that is long in coming may never come.
  const isSlow = wasBusy && !isIdle();
  wasBusy = !isIdle();
  if (lineFailure() || (wasBusy && !isSlow)) return;
  const { version } = document.body.dataset;
  const [abort, heard] = [new AbortController(), answersHeard()];
  setTimeout(() => abort.abort(), PATIENCE_MS);
  const { status } = await ask(`poll/?v=${encodeURIComponent(version)}`, {}, abort);
  const isSilent = !status && abort.signal.aborted && heard === answersHeard();
  if (isSilent && !document.hidden) return presumeAway();
  // Asking for the panels also finds out, and says, what is wrong if the poll failed.
  if (status !== UNCHANGED && !isSlow && version === document.body.dataset.version) refresh();
}

if (document.body.dataset.version) {
  timer = setTimeout(poll, POLL_MS);
  document.addEventListener("visibilitychange", () => document.hidden || poll());
}
