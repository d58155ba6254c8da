// Keeps what a tap on each pick would make of the tray's line, and shows it until the server answers.

import { afterFrame, byId, isShown, make, on } from "./dom.js";
import { isText } from "./fields.js";
import { lineFailure, whenSent } from "./outbox.js";
import { afterAnySwap, replaceWords } from "./panels.js";
import { currentPane, paneShown } from "./panes.js";
import { ask } from "./server.js";
import { noteDrawn } from "./stale-previews.js";

// While the player is typing or making changes, the server is left to those.
const QUIET_MS = 250;
const tray = byId("tray");
// The state of the page at the last request, and at the last that was answered, with its `lines`.
let asked = null;
let known = null;
let timer = 0;

const now = () => ({
  version: document.body.dataset.version,
  form: new URLSearchParams(new FormData(tray)),
});

// The form's entries that have come or gone since a request, or null if the hero has changed.
function changesSince(request) {
  const { version, form } = now();
  if (request?.version !== version) return null;
  const onlyIn = (one, other) =>
    [...one].filter(([name, value]) => value && !other.getAll(name).includes(value));
  return [...onlyIn(form, request.form), ...onlyIn(request.form, form)];
}

async function fetchLines() {
  await whenSent();
  if (document.hidden || lineFailure()) return;
  if (currentPane() !== "sheet" && !isShown(byId("roll"))) return;
  if (changesSince(asked)?.length === 0) return;
  const request = now();
  asked = request;
  const answer = await ask(`next-picks/?${request.form}`);
  if (answer.status !== 200 || answer.failed) return;
  known = { ...request, lines: JSON.parse(answer.html) };
  // They may serve a pick that was made while they were on their way.
  if (tray.matches(".htmx-request") && changesSince(known)?.length) showLine();
}

function fetchSoon() {
  clearTimeout(timer);
  timer = setTimeout(fetchLines, QUIET_MS);
}

function knownLine() {
  const changed = changesSince(known);
  if (!changed || changed.length > 1) return null;
  if (!changed.length) return known.lines.line;
  const [[name, value]] = changed;
  return name.startsWith("picks.") ? known.lines.taps[value] : null;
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
  on("input", "#tray", (_, { target }) => {
    afterFrame(showLine);
    afterFrame(isText(target) ? fetchSoon : fetchLines);
  });
  afterAnySwap.listen(fetchSoon);
  paneShown.listen(fetchSoon);
  for (const type of ["DOMContentLoaded", "visibilitychange"]) {
    document.addEventListener(type, fetchSoon);
  }
}
