// Only the server counts. While it is away, the tray hides numbers that are for another roll.

import { byId, on } from "./dom.js";
import { showRelevantFields } from "./fields.js";
import { lineChanged, lineFailure, posted } from "./outbox.js";
import { afterAnySwap } from "./panels.js";

const tray = byId("tray");
// The state of the form when each of its two panels was last drawn.
const drawnFor = { line: "", odds: "" };

const formNow = () => String(new URLSearchParams(new FormData(tray)));

function markStale() {
  for (const [panel, form] of Object.entries(drawnFor)) {
    tray.classList.toggle(`stale-${panel}`, Boolean(lineFailure()) && form !== formNow());
  }
}

export function noteDrawn(...panels) {
  const form = formNow();
  for (const panel of panels) drawnFor[panel] = form;
  markStale();
}

function noteAnswer() {
  const isFromServer = byId("panel-tray_line").dataset.panel !== "";
  if (isFromServer && !lineFailure()) noteDrawn("line", "odds");
}

if (tray) {
  on("input", "#tray", markStale);
  // A roll empties the fields that were for it alone.
  posted.listen(() => queueMicrotask(markStale));
  lineChanged.listen(markStale);
  afterAnySwap.listen(noteAnswer);
  // The page comes drawn for the form as it is before any draft is restored.
  showRelevantFields();
  noteAnswer();
}
