// The roll tray. The server works out every number; this only handles its controls.

function putBackToDrawn(field) {
  resetField(field);
  forgetDraft(field.id);
}

function setTrayOpen(open) {
  byId("tray-toggle")?.setAttribute("aria-expanded", open);
}

// A result that is already in sight in the log needs no notice as well.
function showRoll(item, outcome) {
  // These two are for one roll, and a folded tray would hide that they were still on.
  if (item.form === "tray") all("#one-off, #sneak").forEach(putBackToDrawn);
  const box = byId(`entry-${outcome.dataset.entry}`)?.getBoundingClientRect();
  const inSight = box && box.top > 0 && box.bottom < innerHeight && !document.querySelector("dialog[open]");
  if (inSight && getComputedStyle(byId("tray") ?? document.body).position !== "fixed") return announce(outcome.textContent);
  setTrayOpen(false);
  const target = outcome.dataset.entry;
  notify("", { choices: { "Undo this": () => post({ verb: "undo", values: `target=${target}` }), OK() {} } });
  byId("notice-news").classList.add("good");
  byId("notice-news").firstChild.replaceChildren(...outcome.childNodes);
}

on("click", "#tray-toggle", (toggle) => {
  dismiss("news");
  setTrayOpen(toggle.getAttribute("aria-expanded") !== "true");
});
on("click", "[data-clears]", (radio) => {
  putBackToDrawn(byId(radio.dataset.clears));
  refresh(radio.form);
});
on("click", ".pick input", (box) => box.checked || putBackToDrawn(byId(box.id.replace("pick", "how"))));
on("click", "#clear-picks", () => {
  all(".pick input, .how, #one-off, #purpose, #movement, #sneak, #about").forEach(putBackToDrawn);
  showRelevantFields();
  refresh(byId("tray"));
});
