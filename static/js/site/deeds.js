// A tap on a deed makes it the reason for a point, and picks its trait.

import { all, byId, on } from "./dom.js";
import { enter } from "./fields.js";
import { dismiss, notify } from "./notices.js";

const traitOf = (choice) => new URLSearchParams(choice.value).get("trait");

const raiseOf = (menu, trait) =>
  [...menu.options].find((choice) => traitOf(choice) === trait && !choice.disabled);
const notifyCapped = () => notify("That trait is at the cap, so it cannot take another point.");

on("click", "#spend-form button[data-reason]", (button) => {
  const { reason, trait } = button.dataset;
  const menu = byId("spend-on");
  if (trait && traitOf(menu) !== trait) {
    const option = raiseOf(menu, trait);
    if (!option) return notifyCapped();
    enter(menu, option.value);
  }
  dismiss("news");
  enter(byId("spend-reason"), reason);
  (menu.value ? menu.form.querySelector("button.primary") : menu).focus();
});

on("click", "#backing button[data-reason]", (button) => {
  const { reason, trait } = button.dataset;
  const points = all(".point select").map((menu) => ({ menu, why: byId(`${menu.id}-reason`) }));
  const option = raiseOf(points[0].menu, trait);
  if (trait && !option) return notifyCapped();
  const spent = points.filter(
    ({ menu }) => menu.selectedIndex > 0 && (!trait || traitOf(menu) === trait),
  );
  const kept = points.filter(({ menu }) => menu.selectedIndex === 0);
  // A second tap spends no second point, and a typed reason is never written over.
  const point =
    spent.find(({ why }) => !why.value) ??
    spent.find(({ why }) => why.value === reason) ??
    kept[0] ??
    spent.find(({ why }) =>
      all("button[data-reason]").some((deed) => deed.dataset.reason === why.value),
    );
  if (!point)
    return notify(
      "Every point has its reason. Clear one, or keep a point, and tap the deed again.",
    );
  if (trait && kept.includes(point)) enter(point.menu, option.value);
  enter(point.why, reason);
  point.menu.closest("details")?.setAttribute("open", "");
  const name = `point ${points.indexOf(point) + 1}`;
  if (point.menu.selectedIndex > 0)
    return notify(`That is now the reason for ${name}: ${point.menu.selectedOptions[0].text}.`, {
      good: true,
    });
  point.menu.focus();
  notify(`That is now the reason for ${name}. Choose what to spend it on.`, { good: true });
});
