// While a form with data-preview is filled in, the server redraws the panels that its data-redraws
// names. htmx could ask, but on a phone its work would take longer than the server's.

import { on } from "./dom.js";
import { refresh } from "./outbox.js";
import { showPanels } from "./panels.js";
import { askAt } from "./server.js";

const asking = new WeakSet();
const changedMeanwhile = new WeakSet();

// One request at a time, so that answers come in order.
async function preview(form) {
  if (asking.has(form)) return changedMeanwhile.add(form);
  const { preview: action, redraws } = form.dataset;
  const query = new URLSearchParams([
    ["preview", action],
    ["panels", redraws],
    ...new FormData(form),
  ]);
  const answer = askAt(`${location.pathname}?${query}`, { headers: { "HX-Request": "true" } });
  asking.add(form);
  form.classList.add("previewing");
  const { status, version, html } = await answer;
  asking.delete(form);
  form.classList.remove("previewing");
  if (status === 200 && version && form.isConnected) showPanels(html);
  // The rest of the page is stale, or something is wrong: asking for the panels deals with both.
  if (status !== 200 || version !== document.body.dataset.version) refresh();
  if (changedMeanwhile.delete(form) && form.isConnected) preview(form);
}

// A field may stand outside its form, as a pick does.
on("input", "*", (target) => {
  const form = target.form ?? target.closest("form");
  if (form?.dataset.redraws) preview(form);
});
