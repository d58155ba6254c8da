// The story's one box, whose buttons write, ask or name a scene. On a phone it gives way to the tray.

import { byId, on } from "./dom.js";
import { posted } from "./outbox.js";
import { isPhone, paneShown } from "./panes.js";

const form = byId("write-form");
let field = "text";

function showTray(shown) {
  if (document.body.classList.contains("rolling") === shown) return;
  document.body.classList.toggle("rolling", shown);
  byId(shown ? "roll" : "story-roll").focus({ preventScroll: true });
}

if (byId("story-pane")) {
  form.addEventListener("submit", ({ submitter }) => {
    field = submitter?.dataset.field ?? "text";
    // On a phone the keyboard would hide the answer.
    if (!isPhone()) byId("write-text").focus();
  });
  form.addEventListener("formdata", ({ formData }) => {
    const text = formData.get("text");
    formData.delete("text");
    formData.set(field, text);
    if (field !== "question") formData.delete("likelihood");
  });
  form.addEventListener("keydown", (event) => {
    const asks = event.altKey || event.target.type === "radio";
    if (event.key !== "Enter" || !asks || event.repeat) return;
    event.preventDefault();
    event.stopPropagation();
    form.requestSubmit(byId("ask"));
  });
  on("click", "#story-roll, #stop-rolling", ({ id }) => showTray(id === "story-roll"));
  posted.listen((item) => item.form === "tray" && showTray(false));
  paneShown.listen(() => showTray(false));
  const strip = document.querySelector(".strip");
  new ResizeObserver(() =>
    byId("story-pane").style.setProperty("--strip", `${strip.offsetHeight}px`),
  ).observe(strip);
}
