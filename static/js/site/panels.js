// What the page shows, as the server needs to know it, and how an answer is put on the page.

// Choices that change what is drawn but not the hero, such as the page of ideas.
const view = new URLSearchParams(location.search);
const TIMEOUT_MS = 20000;
let refreshWanted = false;
let lastTouched = null;

// The form whose own panels are all that needs drawing, or null for the whole page.
let refreshOnly = null;

function pageState(only = null) {
  const chosen = new URLSearchParams(view);
  for (const form of all("form[data-preview]")) {
    chosen.set(form.dataset.preview, new URLSearchParams(new FormData(form)));
  }
  const panels = all("[data-panel]", only ?? document).map((panel) => `${panel.id.replace("panel-", "")}:${panel.dataset.panel}`);
  return { panels: panels.join(), view: chosen.toString(), phase: document.body.dataset.phase };
}

function choose(query) {
  for (const [name, value] of new URLSearchParams(query)) view.set(name, value);
}

function refresh(only = null) {
  refreshOnly = refreshWanted && refreshOnly !== only ? null : only;
  refreshWanted = true;
  pump();
}

// Anything without a version, such as a proxy's error or a sign-in page, is never shown.
async function ask(path, options, abort = new AbortController()) {
  const timer = setTimeout(() => abort.abort(), TIMEOUT_MS);
  try {
    const response = await fetch(document.body.dataset.home + path, { ...options, signal: abort.signal });
    const version = response.headers.get("Hero-Version");
    if (version === null) return { failed: true, status: response.status, outage: response.headers.get("Outage") };
    const phase = response.headers.get("Hero-Phase");
    return { status: response.status, html: await response.text(), version, phase };
  } catch {
    return { failed: true, status: 0 };
  } finally {
    clearTimeout(timer);
  }
}

// Swaps the panels in, and returns the element that says what happened, if there is one.
function show(answer) {
  const focused = document.activeElement;
  const section = focused.closest("[data-panel]");
  keepingStill(() => htmx.swap("#answer", answer.html, { swapStyle: "innerHTML", settleDelay: 0 }));
  document.body.dataset.version = answer.version;
  if (!focused.isConnected && section?.isConnected) {
    section.tabIndex = -1;
    section.focus({ preventScroll: true });
  }
  document.dispatchEvent(new Event("panels:shown"));
  return byId("answer").querySelector("p");
}

// Rows above may grow or shrink, but the control under the player's finger stays where it is.
function keepingStill(swap) {
  const anchor = lastTouched?.closest("dialog, .pinned") ? null : lastTouched;
  const before = anchor?.getBoundingClientRect();
  swap();
  if (!before?.height || before.bottom < 0 || before.top > innerHeight) return;
  const after = anchor.getBoundingClientRect();
  if (after.height && scrollY > 0) scrollBy(0, after.top - before.top);
}

for (const type of ["click", "input"]) on(type, "button, input, textarea", (control) => (lastTouched = control));

on("click", "button[data-view]:not([data-open])", (button) => {
  choose(button.dataset.view);
  refresh();
});

document.addEventListener("input", (event) => {
  if (!event.target.form?.dataset.preview) return;
  showRelevantFields();
  refresh(event.target.form);
});
