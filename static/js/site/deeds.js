// A tap on a deed makes it the reason for a point, and picks its trait.

import { all, byId, on } from "./dom.js";
import { enter } from "./fields.js";
import { isRaised, raise, reasonOf, rows } from "./level-rows.js";
import { announce, dismiss, notify } from "./notices.js";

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

const isDeed = (words) =>
  all("button[data-reason]").some(({ dataset }) => dataset.reason === words);
const isFree = (row) => !reasonOf(row).value.trim() || isDeed(reasonOf(row).value);

on("click", "#level-form button[data-reason]", (button) => {
  const { reason } = button.dataset;
  const raised = rows().filter(isRaised);
  const row =
    button.closest("#backing > li") ??
    raised.find((one) => !reasonOf(one).value.trim()) ??
    raised.find((one) => reasonOf(one).value === reason) ??
    raised.find(isFree) ??
    raised[0];
  if (!row) return notify("Raise a trait first, and then tap the deed.");
  // A second tap spends no second point, and a typed reason is never written over.
  if (!isRaised(row) && !raise(row)) return;
  if (!isFree(row)) return notify("Your own reason stays. Clear it to use the deed.");
  enter(reasonOf(row), reason);
  const news = `${reasonOf(row).getAttribute("aria-label")}: ${reason}`;
  if (row.contains(button)) announce(news);
  else notify(news, { good: true });
});
