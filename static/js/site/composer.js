// The story's one box, whose buttons write, ask or name a scene.
import { byId, onResize } from "./dom.js";
import { isPhone } from "./panes.js";

const form = byId("write-form");
let field = "text";

if (form) {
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
}

// The journal has the box too, but no pane.
if (form && byId("story-pane")) {
  const strip = document.querySelector(".strip");
  onResize([strip], () =>
    byId("story-pane").style.setProperty("--strip", `${strip.offsetHeight}px`),
  );
}
