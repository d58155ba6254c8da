// Every page tells of changes that are waiting for another hero's page, or a party's, to be opened.

import { dismiss, notify } from "./notices.js";
import { queuedElsewhere, remove } from "./queue.js";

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
  notify(`This browser is keeping ${count} not saved yet, for “${items()[0].about}”.`, {
    kind: home,
    choices: { Open: () => location.assign(home), Discard: discard, Later() {} },
  });
}

document.addEventListener("DOMContentLoaded", tellOfStranded);
addEventListener("storage", () => told.length && tellOfStranded());
