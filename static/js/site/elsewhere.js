// Every page tells of changes that are waiting for another hero's page, or a party's, to be opened.

import { dismiss, notify } from "./notices.js";
import { lineChanged, lineFailure } from "./outbox.js";
import { queuedElsewhere, remove } from "./queue.js";
import { KEPT_AT } from "./server.js";

// Younger changes are most likely being sent by their own tab.
const STRANDED_MS = 3000;
let told = [];

function tellOfStranded() {
  const waiting = queuedElsewhere();
  const stranded = waiting.filter((item) => Date.now() - item.at > STRANDED_MS);
  const homes = [...new Set(stranded.map(({ home }) => home))];
  for (const home of told.filter((one) => !homes.includes(one))) dismiss(home);
  for (const home of homes.filter((one) => !told.includes(one))) tell(home);
  told = homes;
  if (stranded.length < waiting.length) setTimeout(tellOfStranded, STRANDED_MS);
}

function tell(home) {
  const items = () => queuedElsewhere().filter((item) => item.home === home);
  const count = items().length === 1 ? "1 change that is" : `${items().length} changes that are`;
  const discard = () =>
    confirm(
      `Discard for good: ${items()
        .map(({ label }) => label)
        .join("; ")}?`,
    ) && remove(...items());
  // This may be the very page, saying that the hero has gone.
  const open = home === location.pathname ? {} : { Open: () => location.assign(home) };
  notify(`This browser is keeping ${count} not saved yet, for “${items()[0].about}”.`, {
    kind: home,
    choices: { ...open, Discard: discard, Later() {} },
  });
}

// A copy says nothing until the server is back, since opening that page would send nothing.
let isQuiet = Boolean(KEPT_AT);
lineChanged.listen(() => {
  if (!isQuiet || lineFailure()) return;
  isQuiet = false;
  tellOfStranded();
});
document.addEventListener("DOMContentLoaded", () => isQuiet || tellOfStranded());
addEventListener("storage", () => told.length && tellOfStranded());
