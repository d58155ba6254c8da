// While the server is away, a change that cannot wait, or that it would refuse, is not queued.

import { canWait } from "./can-wait.js";
import { moveOf, whyStuck } from "./counters.js";
import { dismiss, notify } from "./notices.js";
import { lineFailure, posted, sendNow } from "./outbox.js";
import { waitingChanges } from "./waiting.js";

const KIND = "turned-away";
const NOT_PLAIN = "Until the server is back, type the amount as a plain number, such as 5.";

// Behind a change that the page cannot show, a counter may not be what it seems.
const countsAreKnown = () => waitingChanges().every((item) => canWait(item) && !item.step);

function reasonAgainst(item, control) {
  if (canWait(item)) return item.move && countsAreKnown() ? whyStuck(item.move) : "";
  if (canWait({ ...item, move: moveOf(control) })) return NOT_PLAIN;
  return "That needs the server, so it was not done. Try again when it is back.";
}

// Tells the player why, if so.
export function isTurnedAway(item, control) {
  const reason = lineFailure() && reasonAgainst(item, control);
  if (!reason) return false;
  dismiss("staying");
  notify(reason, { kind: KIND });
  // It may be back already.
  sendNow();
  return true;
}

posted.listen(() => dismiss(KIND));
