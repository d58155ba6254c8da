// Asks every two seconds whether the page's version still stands. The answer has no body.

const POLL_MS = 2000;
const HIDDEN_POLL_MS = 20000;
const UNCHANGED = 204;
let pollTimer = 0;

async function poll() {
  clearTimeout(pollTimer);
  pollTimer = setTimeout(poll, document.hidden ? HIDDEN_POLL_MS : POLL_MS);
  // Any other answer brings the panels anyway.
  if (sending || failures || outbox.length) return;
  const { home, version } = document.body.dataset;
  const address = `${home}poll/?v=${encodeURIComponent(version)}`;
  const response = await fetch(address, { signal: AbortSignal.timeout(TIMEOUT_MS) }).catch(() => null);
  // Asking for the panels also finds out, and says, what is wrong if the poll failed.
  if (response?.status !== UNCHANGED && version === document.body.dataset.version) refresh();
}

if (document.body.dataset.version) {
  pollTimer = setTimeout(poll, POLL_MS);
  document.addEventListener("visibilitychange", () => document.hidden || poll());
}
