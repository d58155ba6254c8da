// Keeps what a tap on each pick would make of the tray's line, and shows it until the server answers.

import { afterFrame, byId, isShown, make, on } from "./dom.js";
import { lineFailure, whenSent } from "./outbox.js";
import { afterAnySwap, replaceWords } from "./panels.js";
import { paneShown } from "./panes.js";
import { ask } from "./server.js";
import { noteDrawn } from "./stale-previews.js";

// While the player is tapping fast, the server is left to those taps.
const QUIET_MS = 250;
const tray = byId("tray");
// The state of the page at the last request, and its `lines` once they have come.
let asked = null;
let timer = 0;

const now = () => ({
  version: document.body.dataset.version,
  form: new URLSearchParams(new FormData(tray)),
});

// The form's entries that have come or gone since the request, or null if the hero has changed.
function changes() {
  const { version, form } = now();
  if (asked?.version !== version) return null;
  const onlyIn = (one, other) =>
    [...one].filter(([name, value]) => value && !other.getAll(name).includes(value));
  return [...onlyIn(form, asked.form), ...onlyIn(asked.form, form)];
}

async function fetchLines() {
  await whenSent();
  if (document.hidden || lineFailure() || !isShown(byId("roll"))) return;
  if (changes()?.length === 0) return;
  const request = now();
  asked = request;
  const answer = await ask(`next-picks/?${request.form}`);
  if (answer.status === 200 && !answer.failed) request.lines = JSON.parse(answer.html);
}

function fetchSoon() {
  clearTimeout(timer);
  timer = setTimeout(fetchLines, QUIET_MS);
}

function knownLine() {
  const changed = asked?.lines && changes();
  if (!changed || changed.length > 1) return null;
  if (!changed.length) return asked.lines.line;
  const [[name, value]] = changed;
  return name.startsWith("picks.") ? asked.lines.taps[value] : null;
}

function showLine() {
  const line = knownLine();
  if (!line) return;
  const panel = make("div", { id: "panel-tray_line", innerHTML: line });
  // With no checksum, the next answer draws it again.
  panel.dataset.panel = "";
  replaceWords(byId(panel.id), panel);
  noteDrawn(byId(panel.id));
}

if (tray) {
  on("input", "#tray", () => afterFrame(showLine));
  on("input", "#tray", fetchSoon);
  afterAnySwap.listen(fetchSoon);
  paneShown.listen(fetchSoon);
  for (const type of ["DOMContentLoaded", "visibilitychange"]) {
    document.addEventListener(type, fetchSoon);
  }
}
