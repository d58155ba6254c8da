// The level-up form is for one level. If that is confirmed elsewhere, the form says so and waits.

import { byId, on } from "./dom.js";
import { clearForm } from "./drafts.js";
import { enter, fieldsOf, isEdited } from "./fields.js";
import { drawRows, writePoints } from "./level-rows.js";
import { rollCall } from "./other-tabs.js";
import { accepted, refresh, refused } from "./outbox.js";
import { afterSwap } from "./panels.js";
import { sendable } from "./queue.js";

const form = byId("level-form");
const chosenFor = byId("level-chosen-for");
const offered = () => Number(byId("level-offer").dataset.level);
let shown = form && offered();

// After an Undo, the form follows the hero down.
const level = () => Math.min(Number(chosenFor.value) || shown, offered());
const hasChoices = () => fieldsOf(form).some((field) => field !== chosenFor && isEdited(field));
const isBeingSent = () => sendable().some(({ verb }) => verb === "level_up");

function say(id, words) {
  // An alert is read out again each time that it is written.
  if (byId(id).textContent !== words) byId(id).textContent = words;
}

function draw() {
  shown = level();
  if (Number(chosenFor.value) > shown) enter(chosenFor, String(shown));
  const isPassed = shown < offered() && !isBeingSent();
  const unspent = hasChoices() ? " Your choices here have not been spent." : "";
  form.classList.toggle("passed", isPassed);
  say("level-title", isPassed ? `Level ${shown} is confirmed` : `Level ${shown}`);
  say("level-passed-news", isPassed ? `Level ${shown} was confirmed elsewhere.${unspent}` : "");
  say("level-carry-on", `${unspent ? "Use them for" : "Go on to"} level ${offered()}`);
  byId("level-afresh").hidden = !unspent;
  drawRows({ everyReason: isPassed });
}

function noteLevel() {
  const noted = hasChoices() ? String(shown) : "";
  if (chosenFor.value !== noted) enter(chosenFor, noted);
  draw();
}

function moveOn() {
  chosenFor.value = "";
  shown = offered();
  noteLevel();
}

if (form) {
  form.addEventListener("formdata", ({ formData }) => {
    writePoints(formData);
    formData.set("level", level());
  });
  on("input", "#level-form", (_, { target }) => (target === chosenFor ? draw() : noteLevel()));
  on("click", "#level-carry-on, #level-afresh", (button) => {
    if (button.id === "level-afresh") clearForm(form);
    moveOn();
    refresh();
    byId("level-title").focus();
  });
  accepted.listen(({ verb }) => {
    if (verb !== "level_up") return;
    clearForm(form);
    moveOn();
  });
  refused.listen(draw);
  afterSwap.listen(draw);
  // Each time after drafts.js, which restores this tab's drafts and then those of closed tabs.
  document.addEventListener("DOMContentLoaded", async () => {
    draw();
    await rollCall;
    draw();
  });
}
