// The queue outlasts the page. But the next page, or a download, should show what was just done.

import { on } from "./dom.js";
import { lineFailure, pageOutdated, sendNow, whenSent } from "./outbox.js";
import { isInMemoryOnly, queued, sendable } from "./queue.js";

const LONGEST_WAIT_MS = 3000;
// A download, or a question answered with Stay, does not leave the page after all.
const LEAVING_MS = 5000;
let staysOnSite = false;
let leftAt = -Infinity;

export const isLeaving = () => performance.now() - leftAt < LEAVING_MS;

async function afterSending(event, leave) {
  if (!sendable().length || lineFailure() || event.defaultPrevented) return;
  event.preventDefault();
  leftAt = performance.now();
  sendNow();
  await Promise.race([whenSent(), new Promise((done) => setTimeout(done, LONGEST_WAIT_MS))]);
  staysOnSite = true;
  leave();
}

on("submit", "form:not([data-do], [hx-get], [method=dialog])", (form, event) => {
  if (form.dataset.confirm && !confirm(form.dataset.confirm)) return event.preventDefault();
  afterSending(event, () => form.submit());
});

on("click", "a[href]:not([href^='#'], [target], [hx-get])", (link, event) => {
  if (event.ctrlKey || event.metaKey || event.shiftKey) return;
  afterSending(event, () => location.assign(link.href));
});

pageOutdated.listen(() => {
  staysOnSite = true;
  // It will be a different page, which should open at its top.
  scrollTo(0, 0);
  location.reload();
});

// Other devices see these changes only once this browser opens the page again.
addEventListener("beforeunload", (event) => {
  leftAt = performance.now();
  const wouldWait = sendable().length > (lineFailure() ? 0 : 1) && !staysOnSite;
  if (!wouldWait && !queued().some(isInMemoryOnly)) return;
  event.preventDefault();
  // Chrome asks only if this is set, before version 119.
  event.returnValue = true;
});
addEventListener("pagehide", sendNow);

// A page from the back-forward cache would show old numbers and reuse its one-shot keys.
addEventListener("pageshow", (event) => event.persisted && location.reload());
