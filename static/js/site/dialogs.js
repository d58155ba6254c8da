// The page's one dialog. A button fills it with hx-get="?dialog=name" hx-target="#dialog-body".

import { labelOf } from "./controls.js";
import { all, byId, on } from "./dom.js";
import { forgetChoices } from "./drafts.js";
import { isFigure } from "./fields.js";
import { closeMenus } from "./menus.js";
import { dismiss } from "./notices.js";
import { refresh, sendNow, whenSent } from "./outbox.js";
import { afterSwap, replaceWith } from "./panels.js";
import { sendable } from "./queue.js";

// It waits a moment for its content, so that it does not open empty and then jump.
const CONTENT_WAIT_MS = 350;
// These only read, so they can ask as the finger comes down, and the tap takes the request over.
const ASKS_EARLY = "button[hx-target='#dialog-body']:not([data-do], dialog *)";
const FOCUSABLE = "a[href], button, input, select, summary, textarea, [tabindex]";
// htmx would hold back a second request of these buttons, and send it when nobody wants it.
const asking = new WeakSet();
let early = null;
let wanted = null;
let focusedPanel = null;

function showDialog() {
  const dialog = byId("dialog");
  if (dialog.open) return;
  // Whatever is outside a modal dialog is inert, and messages must still be read.
  dialog.append(byId("notices"), byId("announcer"));
  dialog.showModal();
}

// Making the page inert takes a phone long, so that is done while the answer is on its way. Until it
// comes, only the backdrop shows, and the dialog has the name of its button.
function dimThePage(button) {
  byId("dialog").ariaLabel = labelOf(button);
  showDialog();
}

export function closeDialog() {
  const dialog = byId("dialog");
  wanted = null;
  dialog.close();
  forgetChoices(byId("dialog-body"));
  byId("dialog-body").replaceChildren();
  delete byId("dialog-body").dataset.view;
  dialog.after(byId("notices"), byId("announcer"));
  sendNow();
}

export const isDialogComing = () => Boolean(wanted) && !wanted.answered && !wanted.failed;
const nameIn = (query) => new URLSearchParams(query).get("dialog");
const ownStandIn = (query) => byId(`stand-in-${nameIn(query)}`);

// Shown while the server is slow or away. It is a panel, so the next answer fills it in.
function showStandIn(query, state) {
  const name = nameIn(query);
  const template = ownStandIn(query) ?? byId(`stand-in-${state}`);
  const body = byId("dialog-body").cloneNode();
  body.dataset.view = query;
  body.append(template.content.cloneNode(true));
  body.firstElementChild.id = `panel-dialogs/${name}`;
  replaceWith(byId("dialog-body"), body);
}

const isEarly = ({ triggeringEvent }) => triggeringEvent?.type === "pointerdown";
const isUnderWay = (xhr) => xhr && xhr.readyState !== xhr.DONE;

function dropEarly() {
  early?.xhr?.abort();
  early = null;
}

on("pointerdown", ASKS_EARLY, (source, event) => {
  dropEarly();
  if (asking.has(source) || sendable().length) return;
  const path = source.getAttribute("hx-get");
  early = { query: path.slice(1) };
  // It rejects when the line fails, which reads.js deals with.
  htmx.ajax("get", path, { source, event }).catch(() => {});
});

on("htmx:confirm", "[hx-target='#dialog-body']", async (_, event) => {
  if (isEarly(event.detail)) return;
  event.preventDefault();
  const query = event.detail.path.slice(1);
  const canTakeOver = early?.query === query && isUnderWay(early.xhr) && !sendable().length;
  if (!canTakeOver) dropEarly();
  const request = canTakeOver ? early : { query };
  early = null;
  wanted = request;
  closeMenus();
  dismiss("news");
  sendNow();
  const isUnanswered = () => wanted === request && !request.answered;
  const standIn = () => isUnanswered() && !request.failed && showStandIn(query, "opening");
  // A dialog's own stand-in has its main field, so the first keys are not lost.
  if (ownStandIn(query)) standIn();
  else setTimeout(standIn, CONTENT_WAIT_MS);
  if (canTakeOver) return dimThePage(event.target);
  // So that it shows the changes made just before it was opened, or by its own button.
  if (sendable().length || event.target.dataset.do) await whenSent();
  if (!isUnanswered()) return;
  // The stand-in has taken the place of a button that was in the dialog itself.
  if (event.target.isConnected) event.detail.issueRequest();
  else refresh();
});

on("htmx:beforeRequest", "[hx-target='#dialog-body']", (button, { detail }) => {
  const { xhr } = detail;
  const request = isEarly(detail.requestConfig) ? early : wanted;
  request.xhr = xhr;
  asking.add(button);
  xhr.addEventListener("loadend", () => {
    asking.delete(button);
    request.failed = xhr.getResponseHeader("Hero-Version") === null;
    request.answered = !request.failed;
    if (wanted !== request) return;
    if (request.failed) showStandIn(request.query, "offline");
    // A refusal brings nothing to show.
    else if (byId("dialog").open && !byId("dialog-body").firstElementChild) closeDialog();
  });
});

// The player has closed the dialog, or asked for another, since this one was asked for.
on("htmx:beforeSwap", "#dialog-body", (body, { detail }) => {
  if (detail.target === body && detail.xhr !== wanted?.xhr) detail.shouldSwap = false;
});

afterSwap.listen(() => {
  const panel = byId("dialog-body")?.firstElementChild;
  if (!panel) return;
  showDialog();
  const isUsable = panel.querySelector("[autofocus]") || panel.dataset.panel;
  if (panel === focusedPanel || !isUsable) return;
  focusedPanel = panel;
  panel.querySelector("[autofocus]")?.focus();
  // The dialog opened empty, or the button that led here from another dialog has gone.
  for (const control of all(FOCUSABLE, byId("dialog"))) {
    if (document.activeElement.matches("#dialog :not(#dialog-close)")) break;
    control.focus();
  }
});

// A figure that came back, after a reload or a refusal, must not run on into the next one typed.
on("focusin", "#dialog [autofocus]", (field) => isFigure(field) && field.select());

on("click", "#dialog-close", closeDialog);
// Escape says "cancel" at once. "close" comes later, when the next dialog may be on its way.
byId("dialog")?.addEventListener("cancel", ({ target }) => target.id === "dialog" && closeDialog());
byId("dialog")?.addEventListener(
  "close",
  ({ target }) => !target.open && target.contains(byId("notices")) && closeDialog(),
);
