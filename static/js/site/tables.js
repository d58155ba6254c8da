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

const CHOICES = ["roll_column", "result_column", "heading", "weights"];

function asked(form) {
  return new URLSearchParams(["text", ...CHOICES].map((name) => [name, form.elements[name].value]));
}

// A column that is chosen stays, even if the text has lost it, so that the reading can say so.
function nameColumns(select, lines) {
  const names = lines ? lines.split("\n") : [];
  for (const option of all("[data-column]", select))
    if (option.value > names.length && !option.selected && !option.defaultSelected) option.remove();
  for (const [at, name] of names.entries()) {
    const value = String(at + 1);
    let [option] = all(`[value="${value}"]`, select);
    if (!option) {
      option = new Option("", value);
      option.dataset.column = "";
      select.add(
        option,
        all("[data-column]", select).find((one) => one.value > at + 1),
      );
    }
    option.text = name;
  }
  select.closest("label").hidden = names.length < 2 && !select.value;
}

function offerChoices(form) {
  const [status] = all("#table-reading [role=status]");
  const fold = byId("table-choices");
  fold.hidden = !status;
  if (!status) return;
  const { rollColumns, resultColumns } = status.dataset;
  const { roll_column, result_column, weights } = form.elements;
  nameColumns(roll_column, rollColumns);
  nameColumns(result_column, resultColumns);
  weights.closest("label").hidden = !resultColumns && !weights.value;
  const isChosen = CHOICES.some((name) => form.elements[name].value);
  fold.open ||=
    isChosen ||
    Boolean(status.querySelector(resultColumns ? ".table-doubt, .problem" : ".table-doubt"));
}

async function showReading() {
  const [field] = all(".table-text");
  if (!field) return;
  const body = asked(field.form);
  const request = { method: "POST", headers: { "X-CSRFToken": csrfToken() }, body };
  const { html = "" } = field.value.trim() ? await ask("table-reading/", request) : {};
  if (!field.isConnected || String(asked(field.form)) !== String(body)) return;
  byId("table-reading").innerHTML = html;
  offerChoices(field.form);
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
on("change", "#table-choices select", showReading);
on("input", "[data-narrows]", narrow);
afterSwap.listen(() => {
  narrow();
  if (byId("table-reading")?.childElementCount === 0) readSoon();
});
accepted.listen(({ verb }) => NEWS[verb] && notify(NEWS[verb], { good: true }));
