// A button with data-do puts its action in the queue.

import { actionOf, labelOf } from "./controls.js";
import { moveOf } from "./counters.js";
import { closeDialog } from "./dialogs.js";
import { on } from "./dom.js";
import { submitAdders } from "./forms.js";
import { announce, dismiss } from "./notices.js";
import { accepted, post, posted } from "./outbox.js";
import { isAwaited } from "./queue.js";
import { isTurnedAway } from "./turning-away.js";

on("click", "button[data-do][type=button]", (button) => {
  if ("awaits" in button.dataset && isAwaited(actionOf(button))) return;
  const change = { ...actionOf(button), label: labelOf(button), move: moveOf(button) };
  if (isTurnedAway(change, button)) return;
  if (button.dataset.confirm && !confirm(button.dataset.confirm)) return;
  const needs = "addsTyped" in button.dataset ? submitAdders() : undefined;
  post({ ...change, needs });
  if ("closes" in button.dataset && button.closest("dialog")) closeDialog();
});

posted.listen(() => dismiss("news"));
accepted.listen((item, outcome) => {
  if (outcome && !item.field && !item.step && !outcome.dataset.entry) announce(outcome.textContent);
});
