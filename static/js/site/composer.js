// The story's one box, whose buttons write, ask or name a scene. On a phone it gives way to the tray.

import { byId, make, on, onResize } from "./dom.js";
import { lineChanged, lineFailure, posted } from "./outbox.js";
import { isPhone, paneShown } from "./panes.js";
import { queueChanged, queued } from "./queue.js";

const form = byId("write-form");
let field = "text";

function showTray(shown) {
  if (document.body.classList.contains("rolling") === shown) return;
  document.body.classList.toggle("rolling", shown);
  byId(shown ? "roll" : "story-roll").focus({ preventScroll: true });
}

// While the line is down, what has left the box can still be read.
function showWaiting() {
  const waiting = queued().filter((item) => item.form === form.id && !item.question);
  const passage = ({ typed, label }) =>
    make(
      "li",
      { className: "prose soft" },
      `${typed[0] ?? label} `,
      make("span", { className: "tag" }, "not sent yet"),
    );
  byId("story-waiting").replaceChildren(...(lineFailure() ? waiting.map(passage) : []));
}

if (byId("story-pane")) {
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
  on("click", "#story-roll, #stop-rolling", ({ id }) => showTray(id === "story-roll"));
  posted.listen((item) => item.form === "tray" && showTray(false));
  paneShown.listen(() => showTray(false));
  const strip = document.querySelector(".strip");
  onResize([strip], () =>
    byId("story-pane").style.setProperty("--strip", `${strip.offsetHeight}px`),
  );
}
