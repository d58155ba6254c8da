// The story's one box, whose buttons write, ask or name a scene.
import { byId, make, onResize } from "./dom.js";
import { lineChanged, lineFailure } from "./outbox.js";
import { whenDrawn } from "./panels.js";
import { isPhone } from "./panes.js";
import { queueChanged, queued } from "./queue.js";

let field = "text";

// While the line is down, what has left the box can still be read.
function showWaiting() {
  const waiting = queued().filter((item) => item.form === "write-form" && !item.question);
  const passage = ({ typed, label }) =>
    make(
      "li",
      { className: "prose soft" },
      `${typed[0] ?? label} `,
      make("span", { className: "tag" }, "not sent yet"),
    );
  byId("story-waiting").replaceChildren(...(lineFailure() ? waiting.map(passage) : []));
}

whenDrawn("story-waiting", () => {
  const form = byId("write-form");
  queueChanged.listen(showWaiting);
  lineChanged.listen(showWaiting);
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
  const strip = document.querySelector(".strip");
  onResize([strip], () =>
    byId("story-pane").style.setProperty("--strip", `${strip.offsetHeight}px`),
  );
});
