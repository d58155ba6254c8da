// The roll tray. The server works out every number; this only handles its controls.

import { all, byId, on } from "./dom.js";
import { forgetDrafts } from "./drafts.js";
import { resetField, showRelevantFields } from "./fields.js";
import { announce, dismiss, notify } from "./notices.js";
import { accepted } from "./outbox.js";
import { postStep } from "./undo.js";

function clear(...fields) {
  fields.forEach(resetField);
  forgetDrafts(fields);
}

function setTrayOpen(open) {
  byId("tray-toggle")?.setAttribute("aria-expanded", open);
}

// A result that is already in sight in the log needs no notice as well.
function showRoll(item, outcome) {
  const number = Number(outcome.dataset.entry);
  const box = byId(`entry-${number}`)?.getBoundingClientRect();
  const inSight =
    box && box.top > 0 && box.bottom < innerHeight && !document.querySelector("dialog[open]");
  const trayIsDocked = getComputedStyle(byId("tray") ?? document.body).position === "fixed";
  if (inSight && !trayIsDocked) return announce(outcome.textContent);
  setTrayOpen(false);
  const undo = () => postStep("undo", { number, summary: item.label });
  const notice = notify("", { choices: { "Undo this": undo, OK() {} } });
  notice.classList.add("good");
  notice.firstChild.replaceChildren(...outcome.childNodes);
}

accepted.listen((item, outcome) => outcome?.dataset.entry && showRoll(item, outcome));

on("click", "#tray-toggle", (toggle) => {
  dismiss("news");
  setTrayOpen(toggle.getAttribute("aria-expanded") !== "true");
});
on("click", "[data-clears]", (radio) => {
  clear(byId(radio.dataset.clears));
  htmx.trigger(radio.form, "input");
});
on("click", ".pick input", (box) => box.checked || clear(byId(box.id.replace("pick", "how"))));
on("click", "#clear-picks", ({ form }) => {
  clear(...all(".pick input, .how, #one-off, #purpose, #movement, #sneak, #about"));
  showRelevantFields();
  htmx.trigger(form, "input");
});
// Picks stand in the sheet's rows, so their events do not pass through the tray's form.
on("input", "[form=tray]", ({ form }) => htmx.trigger(form, "input"));
