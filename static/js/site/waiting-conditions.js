// Conditions that were stepped or cleared count so in a roll, before the server has heard of it.

import { countOf } from "./counters.js";
import { all, byId, on } from "./dom.js";
import { signed } from "./net.js";
import { heldChanged, heldChanges, waitingChanges } from "./waiting.js";

const drawnFigures = () => JSON.parse(byId("roll-figures").value);
const pickOf = (id) => byId(`chip-${id}`)?.querySelector("input");

function isGone({ id, scene }, changes) {
  const sent = (verb, part) =>
    changes
      .filter((item) => item.verb === verb)
      .map(({ values }) => new URLSearchParams(values))
      .findLast((values) => values.get(part) === String(id));
  return (
    Boolean(sent("clear_condition", "condition")) ||
    (scene && changes.some(({ verb }) => verb === "new_scene")) ||
    // A condition that an item gives has the item's id.
    sent("use_item", "item")?.get("on") === "false" ||
    countOf(String(id), changes) === 0
  );
}

// What net.js needs of the hero, as the server will have them once it has made these changes.
export function rollFigures(changes = waitingChanges()) {
  const figures = drawnFigures();
  const conditions = figures.conditions
    .filter((held) => !isGone(held, changes))
    .map((held) => ({ ...held, value: countOf(`condition-${held.id}`, changes) ?? held.value }));
  return { ...figures, conditions };
}

function showCondition(held, changes) {
  const [chip, row] = [byId(`chip-${held.id}`), byId(`condition-${held.id}`)];
  if (!chip) return;
  const gone = isGone(held, changes);
  const value = countOf(`condition-${held.id}`, changes) ?? held.value;
  pickOf(held.id).ariaLabel = `Roll with ${held.name} ${signed(value)}`;
  if (gone && row.contains(document.activeElement))
    row.closest("details").firstElementChild.focus();
  for (const part of [chip, row]) {
    part.classList.toggle("cleared", gone);
    for (const control of all("input, button", part)) control.disabled = gone;
  }
  if (gone) pickOf(held.id).setAttribute("aria-description", "cleared, waiting");
  else pickOf(held.id).removeAttribute("aria-description");
}

if (byId("roll-figures")) {
  heldChanged.listen(() => {
    const changes = heldChanges();
    for (const held of drawnFigures().conditions) showCondition(held, changes);
  });
  // The server would refuse a roll that names one. Its pick stays ticked, in case of an Undo.
  on("formdata", "#tray", (_, { formData }) => {
    const changes = waitingChanges();
    if (!changes.length) return;
    for (const held of drawnFigures().conditions) {
      if (isGone(held, changes) && pickOf(held.id)) formData.delete(pickOf(held.id).name);
    }
  });
}
