// The Fight pane: its forecast, and the dock's button.

import { byId, isShown, on, onResize } from "./dom.js";
import { accepted, whenSent } from "./outbox.js";
import { afterSwap, whenDrawn } from "./panels.js";
import { currentPane, paneShown } from "./panes.js";
import { postStep } from "./undo.js";

// While the player is tapping through rounds, the server is left to those.
const QUIET_MS = 250;
let aside = null;
let shownFor = "";
let timer = 0;

function asideWanted() {
  if (!byId("foes")) return "offers";
  if (!byId("foes").matches("[data-undecided]:not([data-shared])")) return "";
  return `${document.body.dataset.version} ${new URLSearchParams(new FormData(byId("tray")))}`;
}

function dress(button, foes) {
  const caption = foes ? "Fight a round" : "Roll";
  if (button.textContent !== caption) button.textContent = caption;
  // It still answers a tap, with the reason.
  button.ariaDisabled = foes?.matches(":not([data-undecided])") ? "true" : null;
  // In a party a hero has one turn a round, so a double tap is a slip.
  button.toggleAttribute("data-repeats", !foes?.matches("[data-shared]"));
}

function follow() {
  const isFighting = byId("mode-attack").checked;
  dress(byId("roll"), isFighting ? byId("foes") : null);
  const wanted = asideWanted();
  if (!isFighting || wanted === shownFor) return;
  if (!wanted || [wanted, shownFor].includes("offers")) aside.replaceChildren();
  shownFor = wanted;
  aside.ariaBusy = Boolean(wanted);
  clearTimeout(timer);
  if (wanted) timer = setTimeout(fetchAside, aside.firstChild ? QUIET_MS : 0);
}

// The foes scroll within their own box, so that the last round and the steps stay in sight too.
function showTarget() {
  const foes = currentPane() === "fight" && byId("foes");
  if (!foes) return;
  const row = foes.querySelector(":checked")?.closest(".foe") ?? foes.querySelector(".first");
  if (!row) return;
  const [box, place] = [foes, row].map((one) => one.getBoundingClientRect());
  if (place.top >= box.top && place.bottom <= box.bottom + 1) return;
  // The stat line shows whole or not at all.
  const fitsFromTop = foes.scrollTop + place.bottom <= box.bottom + 1;
  foes.scrollTop = fitsFromTop ? 0 : foes.scrollTop + place.top - box.top;
}

async function fetchAside() {
  await whenSent();
  htmx.trigger(aside, "stale");
}

whenDrawn("fight-aside", (element) => {
  aside = element;
  on("input", "#tray, [form=tray]", follow);
  afterSwap.listen(follow);
  afterSwap.listen(showTarget);
  paneShown.listen(showTarget);
  onResize([byId("panel-fight")], showTarget);
  paneShown.listen(follow);
  aside.addEventListener("htmx:afterRequest", ({ detail }) => {
    if (detail.successful) aside.ariaBusy = false;
    // Asked for again with the next answer from the server.
    else if (detail.xhr.status || !navigator.onLine) shownFor = "?";
  });
  aside.addEventListener("htmx:sendError", () => {
    shownFor = "?";
  });
  aside.addEventListener("htmx:beforeSwap", ({ detail }) => {
    if (!shownFor) detail.shouldSwap = false;
  });
  accepted.listen((_, outcome) => {
    const told = byId("last-round");
    if (!isShown(told) || told.dataset.entry !== outcome?.dataset.entry) return;
    byId("fight-pane").scrollTop = 0;
    told.scrollTop = told.scrollHeight;
    told.scrollIntoView({ block: "nearest" });
  });
  on("click", "#undo-round", ({ value }) =>
    postStep("undo", { number: +byId("last-round").dataset.entry, summary: value }),
  );
});
