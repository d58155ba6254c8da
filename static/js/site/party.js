// Tells the player, once, of each thing that the referee does to their hero, and of each fight.

import { all, byId } from "./dom.js";
import { dismiss, noticeOf, notify } from "./notices.js";
import { posted } from "./outbox.js";
import { afterSwap } from "./panels.js";
import { paneShown, showPane } from "./panes.js";
import { HOME } from "./server.js";
import { browserStore } from "./storage.js";

const TOLD = `gifts told ${HOME}`;
const FIGHT_TOLD = `fight told ${HOME}`;
// More would cover a phone's screen. The story has them all.
const MOST_LINES = 3;

function tellOfGifts() {
  const gifts = all("#gifts li").filter(({ dataset }) => +dataset.number > browserStore.get(TOLD));
  if (!gifts.length) return;
  browserStore.set(TOLD, +gifts.at(-1).dataset.number);
  const unread = noticeOf("gift")?.firstChild.textContent.split("\n") ?? [];
  const lines = [...unread, ...gifts.map((gift) => gift.textContent)];
  if (lines.length > MOST_LINES + 1)
    lines.splice(0, lines.length - MOST_LINES, "More in the story.");
  notify(lines.join("\n"), { kind: "gift" });
}

function tellOfFight() {
  const besideOwn = byId("party-fight");
  const fight = (besideOwn ?? byId("foes"))?.dataset.shared;
  const isInSight = document.body.dataset.pane === "fight";
  if (!fight || isInSight) dismiss("fight");
  if (!fight || fight === browserStore.get(FIGHT_TOLD)) return;
  browserStore.set(FIGHT_TOLD, fight);
  const [words, action] = besideOwn
    ? ["Your party is in a fight, which you can join once your own is ended.", "Go to my fight"]
    : ["Your party is in a fight.", "Join in"];
  const choices = { [action]: () => showPane("fight"), Later() {} };
  if (!isInSight) notify(words, { kind: "fight", choices });
}

function tell() {
  if (document.hidden) return;
  tellOfGifts();
  tellOfFight();
}

posted.listen(() => dismiss("gift"));
afterSwap.listen(tell);
paneShown.listen(tell);
document.addEventListener("DOMContentLoaded", tell);
document.addEventListener("visibilitychange", tell);
