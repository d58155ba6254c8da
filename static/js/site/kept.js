// A page that came from the worker's copy says how old it is, until it has caught up.

import { copiesListed, hasCopy } from "./copies.js";
import { all, byId, make, on } from "./dom.js";
import { lineChanged, lineFailure, presumeAway } from "./outbox.js";
import { pageState, showAnswer } from "./panels.js";
import { isPhone } from "./panes.js";
import { newKey, queuedElsewhere } from "./queue.js";
import { reloadWhenSafe } from "./reloading.js";
import { csrfToken, HOME, isServerThere, KEPT_AT } from "./server.js";

const RETRY_MS = 2000;
const SLOW_LINE_MS = 20000;
const MINUTE_MS = 60000;
const MINUTES_IN = { day: 1440, hour: 60, minute: 1 };

function age() {
  const minutes = (Date.now() - KEPT_AT) / MINUTE_MS;
  const unit = Object.keys(MINUTES_IN).find((name) => minutes >= MINUTES_IN[name]);
  if (!unit) return "a moment ago";
  return new Intl.RelativeTimeFormat("en-GB").format(-Math.floor(minutes / MINUTES_IN[unit]), unit);
}

function showAge() {
  const line = make("p", { id: "kept", className: "hint", role: "status" });
  const write = () => line.replaceChildren(`Offline. This copy is from ${age()}.`);
  write();
  const timer = setInterval(write, MINUTE_MS);
  // A phone's story opens at its end, where only the pinned strip is in sight.
  const strip = isPhone() && document.querySelector("#play .strip");
  if (strip) strip.append(line);
  else byId("main").prepend(line);
  lineChanged.listen(() => {
    if (lineFailure()) return;
    clearInterval(timer);
    line.remove();
  });
}

function markHeroes() {
  for (const link of all(".home-card h2 a")) {
    const card = link.closest(".home-card");
    if (hasCopy(link.href) || card.matches(".not-kept")) continue;
    card.classList.add("not-kept");
    card
      .querySelector(".home-standing")
      .append(make("span", { className: "tag" }, "not kept here"));
  }
}

function markWaiting() {
  for (const link of all(".home-card h2 a")) {
    const count = queuedElsewhere().filter(({ home }) => home === link.pathname).length;
    const words = `${count} ${count === 1 ? "change" : "changes"} waiting`;
    const standing = link.closest(".home-card").querySelector(".home-standing");
    if (count) standing.append(make("span", { className: "tag waiting" }, words));
  }
}

// The worker adds those that were drawn after the copy was stored.
function showNewerPanels() {
  const panels = byId("newer-panels");
  if (!panels) return;
  panels.remove();
  showAnswer({ html: panels.innerHTML, version: panels.dataset.version }, pageState());
}

function begin() {
  if (HOME) presumeAway();
  else setTimeout(awaitServer, RETRY_MS);
  showNewerPanels();
  for (const field of all("form[method=post] [type=hidden][name=key]")) field.value = newKey();
}

// A page with no panels catches up by being drawn again.
async function awaitServer() {
  if (await isServerThere(location.pathname, SLOW_LINE_MS)) reloadWhenSafe();
  else setTimeout(awaitServer, RETRY_MS);
}

on("click", "#try-again", () => location.reload());

if (KEPT_AT && !byId("needs-server")) {
  // Only now, since the cookie may have come or changed since the page opened.
  document.addEventListener("formdata", ({ formData }) => {
    if (formData.has("csrfmiddlewaretoken")) formData.set("csrfmiddlewaretoken", csrfToken());
  });
  showAge();
  copiesListed.listen(markHeroes);
  markWaiting();
  document.addEventListener("DOMContentLoaded", begin);
}
