// The dialogs of tables, people and threads: a live reading, a search, and word of what was saved.

import { all, byId, on } from "./dom.js";
import { notify } from "./notices.js";
import { accepted } from "./outbox.js";
import { afterSwap } from "./panels.js";
import { ask, csrfToken } from "./server.js";

const PAUSE_MS = 250;
const NEWS = {
  save_table: "Saved. It is under Tables, for all of your heroes.",
  keep_person: "Kept among your people.",
};
let timer;

async function showReading() {
  const [field] = all(".table-text");
  if (!field) return;
  const text = field.value;
  const request = {
    method: "POST",
    headers: { "X-CSRFToken": csrfToken() },
    body: new URLSearchParams({ text }),
  };
  const { html = "" } = text.trim() ? await ask("table-reading/", request) : {};
  if (field.isConnected && field.value === text) byId("table-reading").innerHTML = html;
}

function readSoon() {
  clearTimeout(timer);
  timer = setTimeout(showReading, PAUSE_MS);
}

const plain = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

function narrow() {
  for (const field of all("[data-narrows]"))
    for (const row of all(".pickable li"))
      row.hidden = !plain(row.textContent).includes(plain(field.value.trim()));
}

on("input", ".table-text", readSoon);
on("input", "[data-narrows]", narrow);
afterSwap.listen(() => {
  narrow();
  if (byId("table-reading")?.childElementCount === 0) readSoon();
});
accepted.listen(({ verb }) => NEWS[verb] && notify(NEWS[verb], { good: true }));
