// The roll tray. This only handles its controls.

import { all, byId, make, on } from "./dom.js";
import { forgetDrafts } from "./drafts.js";
import { isEdited, isField, resetField, showRelevantFields } from "./fields.js";
import { lineFailure, posted, sendNow } from "./outbox.js";
import { afterSwap } from "./panels.js";
import { currentPane, isPhone, paneShown, showPane } from "./panes.js";
import { heldChanged } from "./waiting.js";

const tray = byId("tray");
let modeOutsideFights = "check";

const mode = () => tray.elements.mode.value;
const isOpen = (id) => byId(id).getAttribute("aria-expanded") === "true";
const setOpen = (id, open) => byId(id).setAttribute("aria-expanded", open);

function clear(...fields) {
  fields.forEach(resetField);
  forgetDrafts(fields);
}

// The picks are the sheet's own rows. These chips stand in for them where those are out of sight.
function showPicked(holder, boxes) {
  const words = boxes.map((box) => box.ariaLabel.replace("Roll with ", ""));
  if (holder.dataset.of !== words.join()) {
    holder.dataset.of = words.join();
    const chip = (box, at) =>
      make("button", { type: "button", className: "chip", value: box.id }, words[at]);
    holder.replaceChildren(...boxes.map(chip));
  }
  for (const chip of holder.children) chip.ariaPressed = byId(chip.value).checked;
}

function showSettings() {
  const boxes = all(".pick input:enabled");
  for (const setting of all(".setting", tray)) {
    setting.classList.toggle("set", all("*", setting).filter(isField).some(isEdited));
  }
  const isPicking = boxes.some((box) => box.checked) || tray.querySelector(".setting.set") !== null;
  byId("play").classList.toggle("picking", isPicking);
  for (const holder of all("#picked, #story-picks", tray)) showPicked(holder, boxes);
}

function followMode() {
  if (mode() !== "attack") modeOutsideFights = mode();
  if (mode() === "attack") showPane("fight");
  else if (currentPane() === "fight") showPane(isPhone() ? "sheet" : "story");
}

function followPane(pane) {
  if (mode() !== "attack") modeOutsideFights = mode();
  setOpen("tray-toggle", false);
  const radio = byId(`mode-${pane === "fight" ? "attack" : modeOutsideFights}`);
  if (!radio.checked) radio.click();
}

if (tray) {
  on("click", "#tray-toggle, #pick-more", ({ id }) => setOpen(id, !isOpen(id)));
  on("click", "#picked button, #story-picks .chip", ({ value }) => byId(value).click());
  on("click", "#other-dice", () => byId("mode-dice").click());
  on("click", ".pick input", (box) => box.checked || clear(byId(box.id.replace("pick", "how"))));
  on("click", "#clear-picks", () => {
    clear(...all(".pick input, .how, #one-off, #purpose, #movement, #sneak, #about"));
    showRelevantFields();
    htmx.trigger(tray, "input");
  });
  // Picks stand in the sheet's rows, so their events do not pass through the tray's form.
  on("input", "[form=tray]", () => htmx.trigger(tray, "input"));
  on("input", "#mode", followMode);
  on("input", "#tray", showSettings);
  posted.listen(({ form }) => {
    if (form !== "tray") return;
    setOpen("tray-toggle", false);
    setOpen("pick-more", false);
    // Once the fields that were for this roll alone are empty again, and before the next frame,
    // which has nothing to show until the dice are in.
    if (!lineFailure()) queueMicrotask(sendNow);
    queueMicrotask(showSettings);
  });
  paneShown.listen(followPane);
  afterSwap.listen(showSettings);
  heldChanged.listen(() => queueMicrotask(showSettings));
  document.addEventListener("DOMContentLoaded", () => {
    // By now the tray has its mode from the last visit, which may not suit the pane.
    followPane(currentPane());
    queueMicrotask(showSettings);
  });
}
