// A control with aria-keyshortcuts answers to those keys, while the player is not typing.

import { isDialogComing } from "./dialogs.js";
import { all, byId, on } from "./dom.js";
import { afterSwap } from "./panels.js";
import { browserStore } from "./storage.js";

const TYPING = "textarea, select, input:not([type=checkbox], [type=radio])";
const areOff = () => browserStore.get("keys off");

function press(event) {
  const key = event.key === "+" ? "Plus" : event.key.toUpperCase();
  const control = all("[aria-keyshortcuts]").find((one) =>
    one.getAttribute("aria-keyshortcuts").split(" ").includes(key),
  );
  if (!control) return;
  event.preventDefault();
  if (control.matches(TYPING)) control.focus();
  else control.click();
}

document.addEventListener("keydown", (event) => {
  const { target, key, ctrlKey, metaKey, altKey, repeat } = event;
  if (!key || repeat || event.isComposing) return;
  if (target.matches("form[data-do] textarea") && key === "Enter" && (ctrlKey || metaKey)) {
    event.preventDefault();
    target.form.requestSubmit(target.form.querySelector("[data-default]"));
  } else if (document.querySelector("dialog[open]") || isDialogComing()) return;
  else if (target.matches(TYPING)) key === "Escape" && target.blur();
  else if (!ctrlKey && !metaKey && !altKey && !areOff()) press(event);
});

on("input", "#keys-on", (box) => browserStore.set("keys off", !box.checked));
afterSwap.listen(() => {
  if (byId("keys-on")) byId("keys-on").checked = !areOff();
});
