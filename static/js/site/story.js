// Only the story's last few passages are a panel. Older ones move into pages that stay put, and a
// page is fetched again only when it is in sight and something may have altered it.

import { all, byId, make, on } from "./dom.js";
import { lineChanged, lineFailure } from "./outbox.js";
import { afterSwap } from "./panels.js";
import { isPhone } from "./panes.js";

const PAGE_ENTRIES = 30;
let mended = 1;
let watchedAt = null;
let fromTheEnd = 0;

export const scroller = () => (isPhone() ? document.scrollingElement : byId("story-lines"));
const pages = () => all("#story-pages > .passages");
const isStale = (page) => +page.dataset.version < mended;

const sight = new IntersectionObserver((seen) => {
  for (const { target } of seen.filter((one) => one.isIntersecting)) {
    sight.unobserve(target);
    const { start, before } = target.dataset;
    const how = { source: target, target, swap: "outerHTML" };
    // reads.js deals with a failure.
    htmx.ajax("get", `story/?start=${start}&before=${before}`, how).catch(() => {});
  }
});

function watchStalePages() {
  sight.disconnect();
  for (const page of pages()) {
    if (isStale(page) && !page.matches(".htmx-request")) sight.observe(page);
  }
}

function addPage(start, before, version) {
  const page = make("ol", { className: "passages" });
  Object.assign(page.dataset, { start, before, version });
  byId("story-pages").append(page);
  return page;
}

function settle() {
  const tail = byId("story-tail");
  const [start, live, version] = [
    +tail.dataset.start,
    +tail.dataset.live,
    Number.parseInt(document.body.dataset.version, 10),
  ];
  mended = Math.max(mended, +tail.dataset.mended);
  let page = pages().at(-1);
  // More happened elsewhere than a tail holds.
  if (start > +page.dataset.before) {
    mended = version;
    page = addPage(page.dataset.before, start, 0);
  }
  if (live > +page.dataset.before) {
    const isFull = live - page.dataset.start > PAGE_ENTRIES;
    if (isFull || isStale(page)) page = addPage(page.dataset.before, live, version);
    page.dataset.before = live;
    page.append(...[...tail.children].filter(({ id }) => +id.replace("entry-", "") < live));
  }
  if (watchedAt !== version) watchStalePages();
  watchedAt = version;
}

if (byId("story-tail")) {
  afterSwap.listen(settle);
  // A page that could not be fetched is no longer watched.
  lineChanged.listen(() => lineFailure() || watchStalePages());
  // A page that comes in above must not move what the player is reading.
  on("htmx:beforeSwap", "#story-pages", () => {
    fromTheEnd = scroller().scrollHeight - scroller().scrollTop;
  });
  on("htmx:afterSwap", "#story-pages > .passages", (page) => {
    scroller().scrollTop = scroller().scrollHeight - fromTheEnd;
    if (isStale(page)) watchStalePages();
  });
  on("click", "#story-lines li:has(> .opener)", (passage, { target }) => {
    if (target.closest("a, button, summary") || String(getSelection())) return;
    passage.querySelector(":scope > .opener").click();
  });
}
