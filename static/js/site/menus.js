// A menu is a <details class="menu">, which closes when the player turns to anything else.

import { all, on } from "./dom.js";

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
