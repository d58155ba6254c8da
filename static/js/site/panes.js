// A phone shows one pane at a time. A desktop shows the sheet alone, or all three as Play.
import { afterFrame, all, byId, isShown, on, onResize, signal } from "./dom.js";
import { accepted, posted, refresh } from "./outbox.js";
import { afterSwap } from "./panels.js";
import { HOME } from "./server.js";
import { browserStore, tabStore } from "./storage.js";

const PANES = ["sheet", "fight", "story"];
const LAST_USED = `pane ${HOME}`;
const WIDE = matchMedia("(min-width: 62em)");
const scrolls = new Map();

export const paneShown = signal();
export const dockWanted = signal();
export const isPhone = () => !WIDE.matches;
export const currentPane = () => document.body.dataset.pane;
export const isInSight = (pane) =>
  pane === currentPane() || (pane === "story" && currentPane() === "fight" && !isPhone());

export function showPane(name) {
  const pane = PANES.includes(name) ? name : PANES[0];
  const left = currentPane();
  if (pane === left) return;
  scrolls.set(left, scrollY);
  document.body.dataset.pane = pane;
  document.body.classList.toggle("playing", pane !== "sheet");
  for (const store of [tabStore, browserStore]) store.set(LAST_USED, pane);
  markTab();
  drawMissing();
  afterFrame(measureFoot);
  if (left && (isPhone() || [left, pane].includes("sheet"))) scrollTo(0, scrolls.get(pane) ?? 0);
  paneShown.tell(pane);
}

// `place` is a pane, "play", "roll", or the id of a part of the sheet.
function goTo(place) {
  if (place === "roll") return dockWanted.tell();
  if (place === "play") return showPane(byId("foes") ? "fight" : "story");
  showPane(place);
  if (!PANES.includes(place)) byId(place)?.scrollIntoView({ block: "center" });
}

// Back leaves the hero, and does not walk through the panes.
function followAddress() {
  const place = location.hash.slice(1);
  if (!place || place === "main") return;
  history.replaceState(history.state, "", location.pathname);
  goTo(place);
}

// After a failure, the next answer from the server brings it here again.
function drawMissing() {
  const pane = byId("fight-pane");
  if (!pane?.matches("[data-undrawn]") || currentPane() !== "fight") return;
  htmx.process(pane);
  htmx.trigger(pane, "wanted");
}

function markTab() {
  const here = isPhone() || currentPane() === "sheet" ? currentPane() : "play";
  for (const tab of all(".hero-tabs a")) tab.ariaCurrent = tab.hash === `#${here}` ? "page" : null;
}

// Notices and scrolling to a field must clear whatever is pinned to the foot of the window.
function measureFoot() {
  const feet = isPhone() || currentPane() === "sheet" ? all(".foot").filter(isShown) : [];
  const pinned = isPhone() ? [...all(".hero-tabs"), ...feet] : feet;
  const height = pinned.reduce((sum, part) => sum + part.offsetHeight, 0);
  // Whatever it is set on is restyled, with all that it holds.
  for (const part of all("#notices, [data-pane=fight] #fight-pane")) {
    part.style.setProperty("--foot", `${height}px`);
  }
}

onResize(all(".hero-tabs, #tray, #write-form"), measureFoot);

if (byId("play")) {
  on("click", ":is(.hero-tabs, #play) a[href^='#']:not([hx-get])", (link, event) => {
    event.preventDefault();
    goTo(link.hash.slice(1));
  });
  WIDE.addEventListener("change", markTab);
  addEventListener("hashchange", followAddress);
  afterSwap.listen(drawMissing);
  // The tray's line must now be drawn for these foes.
  on("htmx:afterRequest", "#fight-pane", (pane, { target }) => target === pane && refresh());
  posted.listen(({ verb }) => verb === "start_session" && !isInSight("story") && showPane("story"));
  accepted.listen(({ verb }) => ["add_foes", "enter_foes"].includes(verb) && showPane("fight"));
  document.addEventListener("DOMContentLoaded", () => {
    followAddress();
    if (!currentPane()) showPane(tabStore.get(LAST_USED) ?? browserStore.get(LAST_USED));
  });
}
