// A menu is a <details class="menu">, which closes when the player turns to anything else.

import { all, byId, on } from "./dom.js";
import { fieldsOf, isEdited } from "./fields.js";
import { accepted, lineFailure, posted } from "./outbox.js";

export function closeMenus(except) {
  for (const menu of all("details.menu[open]")) {
    if (menu === except) continue;
    if (menu.contains(document.activeElement)) menu.firstElementChild.focus();
    menu.open = false;
  }
}

on("click", "*", (target) => closeMenus(target.closest("details.menu")));
on("focusin", "button, input, textarea, a, summary", (target) =>
  closeMenus(target.closest("details.menu")),
);
document.addEventListener("keydown", ({ key }) => key === "Escape" && closeMenus());

// A menu that holds a form is there to be typed in, and has served once the form is accepted.
let openedAt = 0;
on("click", ".menu.across:not([open]) > summary", () => {
  openedAt = Date.now();
});
document.addEventListener(
  "toggle",
  ({ target }) =>
    target.matches(".menu.across[open]") && target.querySelector("form input")?.focus(),
  true,
);
function closeIfServed(item) {
  if (item.at < openedAt) return;
  const form = byId(item.form);
  if (form?.closest(".menu[open]") && !fieldsOf(form).some(isEdited)) closeMenus();
}
accepted.listen(closeIfServed);
// The open menu would cover what is shown as waiting. Its form is emptied first.
posted.listen((item) => lineFailure() && queueMicrotask(() => closeIfServed(item)));
