// What the page shows, as the server needs to know it, and how fresh panels are put on the page.

import { all, byId, make, on, signal } from "./dom.js";
import { showRelevantFields } from "./fields.js";
import { morph } from "./morph.js";

const HTMX = "[hx-get], [hx-post]";
export const beforeSwap = signal();
// Not for a preview that holds no field: one comes at every pick, and changes only words.
export const afterSwap = signal();
export const afterAnySwap = signal();
let lastTouched = null;
const previewed = [];
const redrawn = new Map();

// The latest drawing of each panel that an answer has changed since the page came.
export const redrawnPanels = () => [...redrawn.values()].join("");

// What hx-params="not …" keeps from a preview stays out of every poll's address too.
function previewedFields(form) {
  const fields = new URLSearchParams(new FormData(form));
  const leftOut = form.getAttribute("hx-params")?.match(/^not (.*)/)?.[1] ?? "";
  for (const name of leftOut.split(",")) fields.delete(name);
  return String(fields);
}

const listing = (panel) => `${panel.id.replace("panel-", "")}:${panel.dataset.panel}`;

export const previewedForms = () =>
  [...document.forms]
    .filter(({ dataset }) => dataset.preview)
    .map((form) => [form.dataset.preview, previewedFields(form)]);

// `view` holds the choices that change what is drawn but not the hero, such as the page of ideas.
export function pageState() {
  const view = new URLSearchParams(location.search);
  for (const part of all("[data-view]")) {
    for (const [name, value] of new URLSearchParams(part.dataset.view)) view.set(name, value);
  }
  for (const [name, fields] of previewedForms()) view.set(name, fields);
  const panels = all("[data-panel]").map(listing).join();
  return { panels, view: view.toString(), phase: document.body.dataset.phase };
}

// Shows the answer to a request that was sent in the state `sent`. Returns the element that says
// what happened, if there is one.
export function showAnswer(answer, sent) {
  const { content } = make("template", { innerHTML: answer.html });
  const asked = sent.panels.split(",");
  const pairs = all("[data-panel]", content)
    .map((fresh) => [byId(fresh.id), fresh])
    // A panel that a preview has drawn meanwhile is from a newer view than this answer.
    .filter(([old]) => old && asked.includes(listing(old)));
  for (const [old, fresh] of pairs) {
    if (!old.closest("dialog")) redrawn.set(old.id, fresh.outerHTML);
  }
  document.body.dataset.version = answer.version;
  swap(pairs);
  return [...content.children].find((child) => child.matches("p"));
}

// Starts a module once its element is on the page, for a pane may be drawn later than the page.
export function whenDrawn(id, start) {
  let hasStarted = false;
  const look = () => {
    if (hasStarted || !byId(id)) return;
    hasStarted = true;
    start(byId(id));
  };
  afterSwap.listen(look);
  look();
}

export const replaceWith = (old, fresh) => swap([[old, fresh]]);

function swap(pairs, hasFields = true) {
  const focused = document.activeElement;
  const section = focused.closest("[data-panel]");
  if (pairs.length) beforeSwap.tell();
  keepingStill(() => {
    for (const [old, fresh] of pairs) {
      fresh.removeAttribute("hx-swap-oob");
      morph(old, fresh);
      if (old.matches(HTMX) || old.querySelector(HTMX)) htmx.process(old);
    }
    if (hasFields) afterSwap.tell();
    else showRelevantFields();
    afterAnySwap.tell();
  });
  if (focused.isConnected || !section?.isConnected) return;
  const successor = byId(focused.id) ?? Object.assign(section, { tabIndex: -1 });
  successor.focus({ preventScroll: true });
}

// Rows above may grow or shrink, but the control under the player's finger stays where it is.
function keepingStill(change) {
  const anchor = lastTouched?.closest("dialog, .pinned, .notice") ? null : lastTouched;
  const before = anchor?.getBoundingClientRect();
  change();
  if (!before?.height || before.bottom < 0 || before.top > innerHeight) return;
  const after = anchor.getBoundingClientRect();
  if (after.height && scrollY > 0) scrollBy(0, after.top - before.top);
}

for (const type of ["click", "input"]) {
  on(type, "button, input, textarea", (control) => {
    lastTouched = control;
  });
}

function showPreview() {
  const pairs = previewed.splice(0);
  swap(
    pairs,
    pairs.flat().some((panel) => panel.querySelector("input, select, textarea")),
  );
}

// htmx would swap a preview's panels one by one, and the page would be laid out after each.
on("htmx:oobBeforeSwap", "[data-panel]", (panel, { detail }) => {
  detail.shouldSwap = false;
  if (!previewed.length) queueMicrotask(showPreview);
  previewed.push([panel, detail.fragment.firstElementChild]);
});

htmx.defineExtension("morph", {
  isInlineSwap: (style) => style === "morph",
  handleSwap(style, target, fragment) {
    if (style !== "morph") return false;
    swap([[target, fragment.firstElementChild]]);
    // htmx would move the focus to any autofocus field in what is returned here.
    return [];
  },
});
