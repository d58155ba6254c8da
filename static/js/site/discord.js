// Fetches js/discord.js, but only for a page that has a webhook or is about to be given one.

import { on } from "./dom.js";
import { dismiss, notify } from "./notices.js";
import { refresh } from "./outbox.js";
import { afterSwap } from "./panels.js";
import { csrfToken } from "./server.js";

let discord = null;

function load() {
  const script = document.querySelector("[data-discord-script]")?.dataset.discordScript;
  if (script && !discord) {
    discord = import(script).then(({ start }) => start({ csrfToken, dismiss, notify, refresh }));
  }
  return discord;
}

function use(control, event) {
  if (event.type === "submit") event.preventDefault();
  load().then(
    (act) => act(control),
    () => notify("Posting to Discord did not load. Reload the page."),
  );
}

on("submit", "form[data-discord]", use);
on("click", "button[data-discord], input[data-discord]", use);
afterSwap.listen(load);
load();
