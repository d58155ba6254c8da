// A refused change, or a text that clashes, shows as a notice until the player answers it.

import { all, byId, isShown } from "./dom.js";
import { fieldsOf } from "./fields.js";
import { isLeaving } from "./leaving.js";
import { notify } from "./notices.js";
import { post, posted, refresh } from "./outbox.js";
import { isOver, isPassingRefusal, queueChanged, queued, remove, update } from "./queue.js";

// A refusal this soon after its tap needs no reminder of what was tapped.
const PROMPT_MS = 3000;
const READING_MS = 1500;
const shownAt = new Map();

const asking = () => queued().filter(({ question }) => question && question.kind !== "dice");
const isBareTap = (item) => !item.field && !item.typed?.length;
// Taps that were refused in the same words share one notice.
const isSameTap = (a, b) =>
  a.key === b.key ||
  (isBareTap(a) && isBareTap(b) && a.verb === b.verb && a.question.text === b.question.text);
const withItsTwins = (item) => asking().filter((other) => isSameTap(item, other));

function showQuestions() {
  const items = asking().filter(
    (item, _, items) => items.find((first) => isSameTap(first, item)) === item,
  );
  for (const notice of all("#notices [data-key]")) {
    if (!items.some(({ key }) => key === notice.dataset.key)) notice.remove();
  }
  for (const item of items.filter(({ key }) => !all(`#notices [data-key="${key}"]`).length)) {
    const [text, choices] = item.question.kind === "clash" ? clash(item) : refusal(item);
    notify(text, { kind: item.key, choices }).dataset.key = item.key;
    shownAt.set(item.key, performance.now());
  }
  // The answer that brought a refusal may also be about to reload the page.
  setTimeout(markSeen);
}

function markSeen() {
  if (document.hidden || isLeaving()) return;
  for (const item of asking().filter((one) => !one.seen && isPassingRefusal(one))) {
    update(item, { seen: true });
  }
}

function giveUp(item) {
  remove(...withItsTwins(item));
  refresh();
}

// What an open dialog still holds is not repeated, since the notice would cover its fields.
function typedOutOfSight({ typed = [], form, inDialog }) {
  const inSight = inDialog && isShown(byId(form)) ? fieldsOf(byId(form)) : [];
  return typed.filter((text) => !inSight.some(({ value }) => value === text));
}

function refusal(item) {
  const reminder =
    Date.now() - item.at > PROMPT_MS && item.label ? `Not saved: ${item.label}. ` : "";
  const lines = [
    reminder + item.question.text,
    ...typedOutOfSight(item).map((text) => `You typed: ${text}`),
  ];
  return [lines.join("\n"), { [item.field && item.typed ? "Discard" : "OK"]: () => giveUp(item) }];
}

function clash(item) {
  const { text, saved, both } = item.question;
  const { verb, label, field } = item;
  const values = new URLSearchParams(item.values);
  const mine = values.get("text");
  const settleOn = (chosen) => () => {
    values.set("text", chosen);
    post(
      {
        verb,
        label,
        field,
        values: `${values}`,
        was: saved,
        shown: { [field]: chosen },
        typed: [chosen],
      },
      item,
    );
  };
  return [
    `${text}\nIt now reads:\n${saved}\n\nYours reads:\n${mine}`,
    { "Keep mine": settleOn(mine), "Keep that": () => giveUp(item), "Keep both": settleOn(both) },
  ];
}

// Its notice goes when the player tries again, or plays on after time enough to read it.
function dropRefusals(isRetried = () => false) {
  const isRead = ({ key }) => performance.now() - shownAt.get(key) > READING_MS;
  const refusals = asking().filter(isPassingRefusal);
  remove(...refusals.filter((item) => isRetried(item) || isRead(item)).flatMap(withItsTwins));
}

posted.listen(({ verb, values, step }) =>
  dropRefusals((item) => item.verb === verb && (step || item.values === values)),
);
queueChanged.listen(showQuestions);
document.addEventListener("visibilitychange", markSeen);
document.addEventListener("DOMContentLoaded", () => {
  remove(...queued().filter(isOver));
  showQuestions();
});
