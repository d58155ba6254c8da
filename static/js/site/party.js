// Tells the player of each thing that the referee has done to their hero, once.

import { all } from "./dom.js";
import { dismiss, noticeOf, notify } from "./notices.js";
import { posted } from "./outbox.js";
import { afterSwap } from "./panels.js";
import { HOME } from "./server.js";
import { browserStore } from "./storage.js";

const TOLD = `gifts told ${HOME}`;

function tellOfGifts() {
  const gifts = all("#gifts li").filter(({ dataset }) => +dataset.number > browserStore.get(TOLD));
  if (!gifts.length || document.hidden) return;
  browserStore.set(TOLD, +gifts.at(-1).dataset.number);
  const lines = [noticeOf("gift")?.firstChild, ...gifts].filter(Boolean);
  notify(lines.map((line) => line.textContent).join("\n"), { kind: "gift" });
}

posted.listen(() => dismiss("gift"));
afterSwap.listen(tellOfGifts);
document.addEventListener("DOMContentLoaded", tellOfGifts);
document.addEventListener("visibilitychange", tellOfGifts);
