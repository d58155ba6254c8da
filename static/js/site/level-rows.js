// The rows of the level-up page. Their fields hold all that is chosen, so drafts.js keeps it.

import { all, byId, on } from "./dom.js";
import { enter } from "./fields.js";
import { dismiss, notify } from "./notices.js";

export const rows = () => all("#backing > li");
export const reasonOf = (row) => row.querySelector(".reason");
export const isRaised = (row) => sidesOf(row).some(pointsOn);

const sidesOf = (root) => all(".side-to-raise", root);
const countOf = (side) => side.querySelector("input");
const pointsOn = (side) => Number(countOf(side).value);
const nameOf = (row) => row.querySelector(".new-name");
const stepper = (side, by) => side.querySelector(`[data-raise="${by}"]`);
const hasRoom = (side) => pointsOn(side) < Number(side.dataset.room ?? Infinity);
const signed = (value) => (value > 0 ? `+${value}` : String(value).replace("-", "−"));
const pointsLeft = () =>
  sidesOf(document).reduce(
    (left, side) => left - pointsOn(side),
    byId("level-offer").dataset.points,
  );

function whyNotRaised(side) {
  if (!hasRoom(side)) return "That can go no higher. Spend the point on something else.";
  return pointsLeft() > 0 ? "" : "Every point is spent. Take one back with − to move it.";
}

function step(side, by) {
  const refusal = by > 0 && whyNotRaised(side);
  if (refusal) notify(refusal);
  else {
    dismiss("news");
    enter(countOf(side), String(Math.max(0, pointsOn(side) + by)));
  }
  return !refusal;
}

// Puts a point on the row's first side that can take one. Returns whether it did.
export const raise = (row) => step(sidesOf(row).find(hasRoom) ?? sidesOf(row)[0], 1);

export function drawRows({ everyReason }) {
  const hasPoints = pointsLeft() > 0;
  for (const side of sidesOf(document)) {
    const rise = pointsOn(side) + Number(side.dataset.free);
    side.querySelector(".to").textContent = rise
      ? ` → ${signed(Number(side.dataset.from) + rise)}`
      : "";
    stepper(side, -1).hidden = !pointsOn(side);
    stepper(side, 1).setAttribute("aria-disabled", !(hasPoints && hasRoom(side)));
  }
  for (const row of rows()) {
    const isOpen = isRaised(row) || (everyReason && reasonOf(row).value !== "");
    row.hidden = "unlisted" in row.dataset && !isOpen;
    row.classList.toggle("raised", isRaised(row));
    reasonOf(row).hidden = !isOpen;
    for (const field of all(".reason, .new-name", row)) {
      const lacks = field === reasonOf(row) ? "Say what earned this point." : "Name the new trait.";
      field.setCustomValidity(isRaised(row) && !field.value.trim() ? lacks : "");
    }
  }
}

// Replaces the rows' own fields with the `points` and `hp_points` of the action.
export function writePoints(values) {
  for (const name of new Set(values.keys())) if (name.startsWith("row.")) values.delete(name);
  const points = sidesOf(document).flatMap((side) => Array(pointsOn(side)).fill(side));
  points.forEach((side, place) => {
    const row = side.closest("li");
    const name = nameOf(row);
    const point = new URLSearchParams(side.dataset.spend);
    // The placeholder stands in for the preview. The form cannot be confirmed without a name.
    if (name) point.set("new", name.value.trim() || name.placeholder);
    point.set("reason", reasonOf(row).value);
    for (const [field, value] of point) values.set(`points.${place}.${field}`, value);
    if (row.querySelector(":checked")) values.append("hp_points[]", place);
  });
}

on("click", "#backing [data-raise]", (button, { pointerType }) => {
  const side = button.closest(".side-to-raise");
  step(side, Number(button.dataset.raise));
  // A reason typed at the button would spend points with its spaces, and undo with its U.
  // A finger is spared the keyboard, which would cover the other rows.
  const reason = reasonOf(side.closest("li"));
  if (pointerType === "mouse" && !reason.hidden && !reason.value) return reason.focus();
  if (button.hidden) (side.closest("li").hidden ? byId("new-trait") : stepper(side, 1)).focus();
});

on("click", "#new-trait", () => {
  const spare = rows().filter(nameOf);
  const unnamed = spare.find((row) => isRaised(row) && !nameOf(row).value);
  const row = unnamed ?? spare.find((one) => !isRaised(one));
  if (!row && pointsLeft() > 0)
    return notify("Keep the other points, and spend them on the sheet.");
  if (unnamed || raise(row ?? spare[0])) nameOf(row).focus();
});
