// The queue outlasts the page. But the next page, or a download, should show what was just done.
// With the server away, a link or form that would lose the page says so and stays.

import { hasCopy } from "./copies.js";
import { all, make, on } from "./dom.js";
import { closeMenus } from "./menus.js";
import { dismiss, notify } from "./notices.js";
import { lineChanged, lineFailure, sendNow, whenSent } from "./outbox.js";
import { isInMemoryOnly, queued, sendable } from "./queue.js";
import { reloading } from "./reloading.js";
import { HOME, isServerThere, KEPT_AT, meansAway } from "./server.js";

const LONGEST_WAIT_MS = 3000;
// A download, or a question answered with Stay, does not leave the page after all.
const LEAVING_MS = 5000;
let staysOnSite = false;
let leftAt = -Infinity;

export const isLeaving = () => performance.now() - leftAt < LEAVING_MS;

// A copy with no panels is drawn again as soon as the server answers.
const isAway = () => (HOME ? meansAway(lineFailure()) : Boolean(KEPT_AT));
const isKept = (address) => hasCopy(address.split("#")[0]);
const canBeReopened = () => hasCopy(location.origin + (HOME ?? location.pathname));

function stay(leave) {
  leftAt = -Infinity;
  closeMenus();
  dismiss("turned-away");
  for (const button of all("form[data-once] button")) button.disabled = false;
  const goAnyway = () => {
    staysOnSite = true;
    leave();
  };
  notify("That needs the server, which cannot be reached. This page stays open.", {
    kind: "staying",
    choices: { OK() {}, "Try anyway": goAnyway },
  });
}

// `needsServer` is false for a page that is kept.
async function leaveBy(event, needsServer, leave) {
  if (event.defaultPrevented) return;
  if (needsServer && isAway()) {
    event.preventDefault();
    return stay(leave);
  }
  // With no worker there is no way back, and the server may have gone since the last poll.
  const mustAsk = needsServer && !isSecureContext;
  if (lineFailure() || !(sendable().length || mustAsk)) return;
  event.preventDefault();
  leftAt = performance.now();
  sendNow();
  const isThere = !mustAsk || isServerThere("/healthz", LONGEST_WAIT_MS);
  await Promise.race([whenSent(), new Promise((done) => setTimeout(done, LONGEST_WAIT_MS))]);
  if (!(await isThere) || (needsServer && isAway())) return stay(leave);
  staysOnSite = true;
  leave();
}

on("submit", "form:not([data-do], [hx-get], [method=dialog])", (form, event) => {
  if (form.dataset.confirm && !confirm(form.dataset.confirm)) return event.preventDefault();
  const { name, value } = event.submitter ?? {};
  leaveBy(event, true, () => {
    if (name) form.append(make("input", { type: "hidden", name, value }));
    form.submit();
  });
});

on("click", "a[href]:not([href^='#'], [target], [hx-get])", (link, event) => {
  if (event.ctrlKey || event.metaKey || event.shiftKey) return;
  const needsServer = link.origin === location.origin ? !isKept(link.href) : !canBeReopened();
  leaveBy(event, needsServer && link.protocol.startsWith("http"), () => location.assign(link.href));
});

lineChanged.listen(() => lineFailure() || dismiss("staying"));
reloading.listen(() => {
  staysOnSite = true;
});

// Other devices see these changes only once this browser opens the page again.
addEventListener("beforeunload", (event) => {
  leftAt = performance.now();
  const wouldWait = sendable().length > (lineFailure() ? 0 : 1);
  const isAtRisk = (wouldWait || (HOME && isAway())) && !staysOnSite && !canBeReopened();
  // After a download, the page is still here.
  staysOnSite = false;
  if (!isAtRisk && !queued().some(isInMemoryOnly)) return;
  event.preventDefault();
  // Chrome asks only if this is set, before version 119.
  event.returnValue = true;
});
addEventListener("pagehide", sendNow);

// A page from the back-forward cache would show old numbers and reuse its one-shot keys.
addEventListener("pageshow", (event) => event.persisted && location.reload());
