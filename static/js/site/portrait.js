// A picture that is chosen, dropped or pasted while the portrait's dialog is open is sent at once.

import { byId, on } from "./dom.js";
import { notify } from "./notices.js";
import { refresh } from "./outbox.js";
import { csrfToken } from "./server.js";

async function sendPortrait(file) {
  const field = byId("portrait-file");
  const well = byId("portrait-well");
  if (!file || well.ariaBusy) return;
  if (file.size > Number(field.dataset.mostBytes)) return notify(field.dataset.tooHeavy);
  well.ariaBusy = "true";
  notify("Sending the picture…", { choices: {} });
  const headers = { "X-CSRFToken": csrfToken(), "Content-Type": "application/octet-stream" };
  const response = await fetch(field.dataset.to, { method: "POST", body: file, headers }).catch(
    () => null,
  );
  well.ariaBusy = null;
  if (response?.status === 204) notify("The portrait is saved.", { good: true });
  else if (response?.status === 422) notify(await response.text());
  else if (response?.status === 413)
    notify("This server does not take a file so large. Choose a smaller picture.");
  else if (response?.headers.has("Outage"))
    notify(`${response.headers.get("Outage")} Choose the picture again later.`);
  else notify("The picture was not saved. Check your connection, and choose it again.");
  refresh();
}

on("click", "#choose-portrait", () => byId("portrait-file").click());

// Emptied, so that choosing the same file again counts as a change.
on("change", "#portrait-file", async (field) => {
  await sendPortrait(field.files[0]);
  field.value = "";
});

for (const type of ["dragover", "drop", "paste"]) {
  document.addEventListener(type, (event) => {
    if (!byId("portrait-file")) return;
    event.preventDefault();
    if (type !== "dragover") sendPortrait((event.dataTransfer ?? event.clipboardData).files[0]);
  });
}
