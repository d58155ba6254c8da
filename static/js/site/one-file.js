// Saves the page in one file, or hands it to the device's share sheet, where that takes files.

import { on } from "./dom.js";
import { saveFile } from "./downloads.js";
import { dismiss, notify } from "./notices.js";

const asPage = (content, name) => new File([content], `${name}.html`, { type: "text/html" });

if (navigator.canShare?.({ files: [asPage("", "hero")] })) {
  document.documentElement.classList.add("sends-pages");
}

async function fetchPage(form) {
  const answer = await fetch(`${form.action}?${new URLSearchParams(new FormData(form))}`);
  if (!answer.ok) throw new Error(answer.statusText);
  const name = form.dataset.name.replace(/[<>:"/\\|?*]/g, "-");
  return asPage(await answer.blob(), [...name].slice(0, 50).join(""));
}

// Left to the browser, a failure would be its own error page in another tab.
async function download(form) {
  dismiss("one-file");
  try {
    saveFile(await fetchPage(form));
  } catch {
    notify("The page was not downloaded, since the server did not send it.", {
      kind: "one-file",
      choices: { "Try again": () => download(form), "Not now"() {} },
    });
  }
}

on("submit", "#one-file", (form, event) => {
  event.preventDefault();
  download(form);
});

on("click", "#send-one-file", async ({ form }) => {
  try {
    await navigator.share({ files: [await fetchPage(form)] });
  } catch (error) {
    if (error.name !== "AbortError") notify("The page could not be sent. Download it instead.");
  }
});
