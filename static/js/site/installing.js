// Asks the browser to keep our storage, and offers Install where the browser can.

import { IS_OF_OWN_HERO } from "./copies.js";
import { byId } from "./dom.js";
import { KEPT_AT } from "./server.js";
import { browserStore } from "./storage.js";

const ASKED = "asked to keep storage";

// Firefox puts the question to the player, so there it comes once, when a copy has been of use.
if (IS_OF_OWN_HERO) {
  const prompts = navigator.userAgent.includes("Firefox/");
  if (!prompts || (KEPT_AT && !browserStore.get(ASKED))) {
    if (prompts) browserStore.set(ASKED, true);
    navigator.storage?.persist?.().catch(() => {});
  }
}

addEventListener("beforeinstallprompt", (event) => {
  // The browser's own bar would cover the foot of the sheet.
  event.preventDefault();
  const offer = byId("install");
  if (!offer) return;
  offer.hidden = false;
  offer.querySelector("button").onclick = () => {
    offer.hidden = true;
    event.prompt();
  };
});
