// While the server is away, a form hides a preview that is for other choices.

import { all, on } from "./dom.js";
import { showRelevantFields } from "./fields.js";
import { lineChanged, lineFailure, posted } from "./outbox.js";
import { afterAnySwap } from "./panels.js";

const FORESEEN = ".foreseen, #panel-tray_line, #panel-tray_odds";
// The state of its form when each preview was last drawn.
const drawnFor = new WeakMap();

const choicesOf = (preview) => String(new URLSearchParams(new FormData(preview.closest("form"))));

function markStale() {
  for (const preview of all(FORESEEN)) {
    const isStale = Boolean(lineFailure()) && drawnFor.get(preview) !== choicesOf(preview);
    preview.toggleAttribute("data-stale", isStale);
  }
}

function noteSwap() {
  if (!lineFailure())
    for (const preview of all(FORESEEN)) drawnFor.set(preview, choicesOf(preview));
  markStale();
}

on("input", "form[data-preview]", () => lineFailure() && markStale());
// A roll empties the fields that were for it alone.
posted.listen(() => lineFailure() && queueMicrotask(markStale));
lineChanged.listen(markStale);
afterAnySwap.listen(noteSwap);
// The page comes drawn for its forms as they are before any draft is restored.
showRelevantFields();
noteSwap();
