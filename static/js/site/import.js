// Sends the import form without leaving the page, so that it can show progress and keep the file.

import { byId } from "./dom.js";
import { notifyOnNextPage } from "./notices.js";

// A browser would open a dropped file in place of this page.
for (const type of byId("import") ? ["dragover", "drop"] : []) {
  document.addEventListener(type, (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    if (type === "drop") byId("import-file").files = event.dataTransfer.files;
  });
}

byId("import")?.addEventListener("submit", (event) => {
  event.preventDefault();
  const form = event.target;
  const [problem, progress, stage] = ["error", "progress", "stage"].map((name) =>
    byId(`import-${name}`),
  );
  const bar = progress.querySelector("progress");
  if (!progress.hidden) return;

  function show(busy, words) {
    progress.hidden = !busy;
    problem.hidden = busy;
    (busy ? stage : problem).textContent = words;
    form.querySelector("button").setAttribute("aria-disabled", busy);
  }

  if (form.elements.file.files[0].size > Number(form.dataset.most)) {
    return show(false, form.dataset.tooLarge);
  }
  const request = new XMLHttpRequest();
  request.open("POST", form.action);
  request.responseType = "document";
  request.upload.onprogress = ({ loaded, total }) => {
    bar.value = loaded / (total || 1);
  };
  request.upload.onload = () => {
    bar.removeAttribute("value");
    show(true, "Checking the file and restoring its history…");
  };
  request.onerror = () =>
    show(
      false,
      "The file could not be sent. Check your connection, choose it again and press Import; no hero will be made twice.",
    );
  request.onload = () => {
    if (request.status === 200) {
      notifyOnNextPage(
        `Imported “${form.elements.file.files[0].name}”. Only you can see what it held.`,
      );
      return location.assign(request.responseURL);
    }
    if (request.status === 413) {
      return show(
        false,
        "The file is larger than this server’s proxy lets through. Try it as a zip, or ask whoever runs the server to raise the limit.",
      );
    }
    const page = request.response;
    const refusal = page?.getElementById("import-error") ?? page?.querySelector("main p");
    show(
      false,
      refusal?.textContent ||
        `The server answered ${request.status}. Try again; no hero will be made twice.`,
    );
  };
  bar.value = 0;
  show(true, "Sending the file…");
  request.send(new FormData(form));
});
