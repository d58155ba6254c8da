// Hands the page in one file to the device's share sheet, where that takes files.

import { on } from "./dom.js";
import { notify } from "./notices.js";

const asPage = (content, name) => ({
  files: [new File([content], `${name}.html`, { type: "text/html" })],
});

if (navigator.canShare?.(asPage("", "hero"))) document.documentElement.classList.add("sends-pages");

on("click", "#send-one-file", async ({ form }) => {
  try {
    const answer = await fetch(`${form.action}?${new URLSearchParams(new FormData(form))}`);
    if (!answer.ok) throw new Error(answer.statusText);
    const name = form.dataset.name.replace(/[<>:"/\\|?*]/g, "-").slice(0, 50);
    await navigator.share(asPage(await answer.blob(), name));
  } catch (error) {
    if (error.name !== "AbortError") notify("The page could not be sent. Download it instead.");
  }
});
