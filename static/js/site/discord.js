// Fetches js/discord.js, but only for a page that has a webhook or is about to be given one.

import { on } from "./dom.js";
import { dismiss, notify } from "./notices.js";
import { refresh } from "./outbox.js";
import { afterSwap } from "./panels.js";
import { csrfToken } from "./server.js";

let discord = null;
let failedImports = 0;

function load() {
  const script = document.querySelector("[data-discord-script]")?.dataset.discordScript;
  if (script && !discord) {
    // A browser remembers that an address failed to import, so another try needs another address.
    const address = failedImports ? `${script}?try=${failedImports}` : script;
    discord = import(address).then(({ start }) => start({ csrfToken, dismiss, notify, refresh }));
    discord.catch(() => {
      failedImports += 1;
      discord = null;
    });
  }
  return discord;
}

function use(control, event) {
  if (event.type === "submit") event.preventDefault();
  load().then(
    (act) => act(control),
    () =>
      notify("Nothing was posted to Discord, since this site did not answer.", {
        kind: "discord",
        choices: { "Try again": () => control.isConnected && use(control, event), "Not now"() {} },
      }),
  );
}

on("submit", "form[data-discord]", use);
on("click", "button[data-discord], input[data-discord]", use);
afterSwap.listen(load);
load();
