// Asks what a pick comes to as the finger comes down, so the answer is on its way when it lifts.
// The answer is shown only if the tray has by then become what was asked about.

import { byId, on } from "./dom.js";
import { showRelevantFields } from "./fields.js";

const tray = byId("tray");
// The tray's settings in the early request that is under way.
let asked = null;

const settings = () => String(new URLSearchParams(new FormData(tray)));
const isAsking = () => tray.matches(".htmx-request");

function flip(box) {
  box.checked = !box.checked;
  showRelevantFields();
}

function askEarly({ control: box }) {
  if (!box?.matches(".pick input:enabled") || isAsking()) return;
  flip(box);
  htmx.trigger(tray, "input-ahead");
  // While the page is loading, htmx may not be listening yet.
  if (isAsking()) asked = settings();
  flip(box);
}

function whileAsking(type, handle) {
  tray.addEventListener(type, (event) => asked !== null && event.target === tray && handle(event));
}

if (tray) {
  on("pointerdown", "label", askEarly);
  whileAsking("htmx:confirm", (event) => asked === settings() && event.preventDefault());
  whileAsking("htmx:beforeSwap", ({ detail }) => {
    if (asked !== settings()) detail.shouldSwap = false;
  });
  whileAsking("htmx:afterRequest", () => {
    asked = null;
  });
}
