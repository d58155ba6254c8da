// A phone shows one of the play screen's three panes at a time. A desktop shows them side by side.

import { afterFrame, all, byId, isShown, on, onResize, signal } from "./dom.js";

const PANES = ["sheet", "fight", "story"];
const WIDE = matchMedia("(min-width: 62em)");
const scrolls = new Map();
export const paneShown = signal();

export const isPhone = () => !WIDE.matches;
export const currentPane = () => document.body.dataset.pane;

export function showPane(name) {
  const pane = PANES.includes(name) ? name : PANES[0];
  const left = currentPane();
  if (pane === left) return;
  scrolls.set(left, scrollY);
  document.body.dataset.pane = pane;
  markTab();
  // Back leaves the hero, and does not walk through the panes.
  history.replaceState(history.state, "", pane === PANES[0] ? location.pathname : `#${pane}`);
  afterFrame(measureFoot);
  if (left && isPhone()) scrollTo(0, scrolls.get(pane) ?? 0);
  paneShown.tell(pane);
}

function markTab() {
  for (const tab of all(".hero-tabs a")) {
    tab.ariaCurrent = tab.hash === `#${isPhone() ? currentPane() : PANES[0]}` ? "page" : null;
  }
}

// Notices and scrolling to a field must clear whatever is pinned to the foot of the window.
function measureFoot() {
  const pinned = isPhone() ? [...all(".hero-tabs"), ...all(".foot").filter(isShown)] : [];
  const height = pinned.reduce((sum, part) => sum + part.offsetHeight, 0);
  // Whatever it is set on is restyled, with all that it holds.
  for (const part of all("#notices, [data-pane=fight] #fight-pane")) {
    part.style.setProperty("--foot", `${height}px`);
  }
}

onResize(all(".hero-tabs, .foot"), measureFoot);

if (byId("play")) {
  on("click", ".hero-tabs a[href^='#']", (tab, event) => {
    event.preventDefault();
    showPane(tab.hash.slice(1));
  });
  const followAddress = () => location.hash === "#main" || showPane(location.hash.slice(1));
  WIDE.addEventListener("change", markTab);
  addEventListener("hashchange", followAddress);
  document.addEventListener("DOMContentLoaded", () => showPane(location.hash.slice(1)));
}
