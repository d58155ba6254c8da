// What all hx-get requests share.

import { notify } from "./notices.js";
import { refresh } from "./outbox.js";
import { isTooLong, LONG_READ } from "./server.js";

const isRead = ({ requestConfig }) =>
  requestConfig.verb === "get" || "X-HTTP-Method-Override" in requestConfig.headers;

document.addEventListener("htmx:configRequest", ({ detail }) => {
  if (detail.verb !== "get" || !isTooLong(String(new URLSearchParams(detail.formData)))) return;
  Object.assign(detail, { verb: "post", useUrlParams: false });
  Object.assign(detail.headers, LONG_READ);
});

document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (!isRead(detail)) return;
  const version = detail.xhr.getResponseHeader("Hero-Version");
  // With no version it is not Traitsheet's own answer. With another, the rest of the page is stale.
  if (version === null) detail.shouldSwap = false;
  if (version !== document.body.dataset.version) refresh();
});

for (const failure of ["htmx:sendError", "htmx:timeout", "htmx:responseError"]) {
  document.addEventListener(failure, ({ detail }) => {
    // Asking for the panels finds out what is wrong, says so, and tries until it works.
    if (isRead(detail)) refresh();
    else notify("That did not reach the server. Try again.");
  });
}

// An answer can come after its dialog has closed. Off the page htmx finds no morph extension, and
// falls back on it for ever. Events there do not reach the document.
function dropIfGone({ currentTarget, detail }) {
  if (!currentTarget.isConnected) detail.shouldSwap = false;
}
document.addEventListener("htmx:beforeRequest", ({ detail }) =>
  detail.target.addEventListener("htmx:beforeSwap", dropIfGone),
);
