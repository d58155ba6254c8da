// Shows the net and chance of the tray's check or save. The server draws those of other rolls.

import { afterFrame, byId, make, on } from "./dom.js";
import { draftsRestored } from "./drafts.js";
import { oddsOf, signed, trialOf } from "./net.js";
import { queueChanged } from "./queue.js";
import { rollFigures } from "./waiting-conditions.js";

const BAR_WIDTH = 10;
const tray = byId("tray");
let shown = "";

export const isCheck = (form) => ["check", "save"].includes(form.get("mode"));
const trayFields = () => new URLSearchParams(new FormData(tray));

function showLine(trial, odds) {
  const { problem, net, level, terms, leftOut } = trial;
  const head = problem
    ? [make("span", { className: "hint warn" }, problem)]
    : ["Net ", make("b", { id: "net" }, signed(net)), level ? ` + level ${level}` : ""];
  const reasons = leftOut.map((term) => `; not ${term.label}: ${term.leftOut}`);
  const working = make("span", { className: "hint block", id: "terms" });
  working.append(terms || "Nothing is picked.", ...reasons);
  const chance = problem ? "" : make("b", { className: "chance", id: "chance" }, odds.percent);
  byId("check-line").replaceChildren(make("p", {}, ...head, " ", working), chance);
}

function showOdds({ problem, isRoutine, level }, { bars, ways, outOf }) {
  const count = `${ways} of ${outOf} rolls succeed`;
  const routine = isRoutine && !level ? " If the task is routine, it needs no roll." : "";
  byId("check-odds").classList.toggle("unknown", Boolean(problem));
  byId("check-ways").textContent = `${count}.${routine}`;
  const [chart, tallest] = [byId("check-chart"), Math.max(...bars.map((bar) => bar.ways))];
  chart.ariaLabel = count;
  chart.setAttribute("viewBox", `0 0 ${BAR_WIDTH * bars.length} ${tallest}`);
  const shape = (bar, at) => `M${BAR_WIDTH * at} ${tallest}v-${bar.ways}h9V${tallest}z`;
  for (const path of chart.children) {
    const own = bars.map((bar, at) => (bar.wins === path.matches(".wins") ? shape(bar, at) : ""));
    path.setAttribute("d", own.join(""));
  }
}

function showCheck() {
  const form = trayFields();
  if (!isCheck(form)) return;
  const trial = trialOf(rollFigures(), form);
  if (JSON.stringify(trial) === shown) return;
  shown = JSON.stringify(trial);
  const odds = oddsOf(trial);
  showLine(trial, odds);
  showOdds(trial, odds);
}

if (tray) {
  // These run once others have restored, emptied or hidden the tray's fields.
  const showSoon = () => queueMicrotask(showCheck);
  on("input", "#tray", showSoon);
  on("htmx:confirm", "#tray", (_, event) => {
    if (event.target === tray && isCheck(trayFields())) event.preventDefault();
  });
  // This follows every swap too.
  draftsRestored.listen(showSoon);
  // A roll empties its one-off, and a waiting change may step a condition.
  queueChanged.listen(() => afterFrame(showCheck));
  showCheck();
}
