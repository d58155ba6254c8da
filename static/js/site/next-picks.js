// Keeps what a tap on each pick would make of the tray's line, and shows it until the server answers.

import { afterFrame, byId, isShown, make, on } from "./dom.js";
import { lineFailure, whenSent } from "./outbox.js";
import { afterAnySwap, replaceWords } from "./panels.js";
import { paneShown } from "./panes.js";
import { ask } from "./server.js";

// While the player is tapping fast, the server is left to those taps.
const QUIET_MS = 250;
const tray = byId("tray");
// The state of the page at the last request, and its `lines` once they have come.
let asked = null;
let timer = 0;

const now = () => ({ version: document.body.dataset.version, form: new FormData(tray) });

function isAsAsked(apartFrom) {
  const fields = ({ form }) => JSON.stringify([...form].filter(([name]) => name !== apartFrom));
  return asked?.version === now().version && fields(asked) === fields(now());
}

async function fetchLines() {
  await whenSent();
  if (document.hidden || lineFailure() || !isShown(byId("roll")) || isAsAsked()) return;
  const request = now();
  asked = request;
  const answer = await ask(`next-picks/?${new URLSearchParams(request.form)}`);
  if (answer.status === 200 && !answer.failed) request.lines = JSON.parse(answer.html);
}

function fetchSoon() {
  clearTimeout(timer);
  timer = setTimeout(fetchLines, QUIET_MS);
}

function lineAfterTap({ name, value, checked }) {
  if (!asked?.lines || !isAsAsked(name)) return null;
  if (isAsAsked()) return asked.lines.line;
  const tap = asked.lines.taps[value];
  return tap?.picked === checked ? tap.line : null;
}

function showLine(box) {
  const line = lineAfterTap(box);
  if (!line) return;
  const panel = make("div", { id: "panel-tray_line", innerHTML: line });
  // With no checksum, the next answer draws it again.
  panel.dataset.panel = "";
  replaceWords(byId(panel.id), panel);
}

if (tray) {
  on("input", ".pick input", (box) => afterFrame(() => showLine(box)));
  on("input", "#tray", fetchSoon);
  afterAnySwap.listen(fetchSoon);
  paneShown.listen(fetchSoon);
  for (const type of ["DOMContentLoaded", "visibilitychange"]) {
    document.addEventListener(type, fetchSoon);
  }
}
