// The tray's DC. Its buttons go from one named difficulty to the next, and any other can be typed.
import { byId, on } from "./dom.js";
import { enter } from "./fields.js";
import { afterSwap } from "./panels.js";

const field = byId("dc");
const named = () => Object.entries(JSON.parse(field.dataset.names));
const chosen = () => Number.parseInt(field.value || field.placeholder, 10);

function showName() {
  const [name = "DC"] = named().find(([, dc]) => dc === chosen()) ?? [];
  if (byId("dc-name").textContent !== name) byId("dc-name").textContent = name;
}

if (field) {
  on("click", "#easier, #harder", ({ value }) => {
    const [from, by] = [chosen() || +field.placeholder, +value];
    const dcs = named().map(([, dc]) => dc);
    const areBothNamed = dcs.includes(from + 2 * by) && dcs.includes(from);
    enter(field, String(Math.max(1, from + (areBothNamed ? 2 : 1) * by)));
  });
  on("focusin", "#dc", () => field.select());
  on("input", "#dc", showName);
  afterSwap.listen(showName);
  document.addEventListener("DOMContentLoaded", () => queueMicrotask(showName));
}
