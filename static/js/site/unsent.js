// Changes that a tab could not send outlast it: the next page of that hero takes them over.
// If their tab is alive after all, the keys see to it that each still happens once.

const ABANDONED_MS = 10000;
const unsentPrefix = `unsent ${document.body.dataset.home} `;
keep("tab", recall("tab", newKey()));
const unsentName = unsentPrefix + recall("tab", newKey());

function leaveUnsent(items) {
  try {
    if (items.length) localStorage.setItem(unsentName, JSON.stringify({ at: Date.now(), items }));
    else localStorage.removeItem(unsentName);
  } catch {}
}

function takeOverUnsent() {
  const taken = [];
  try {
    for (const name of Object.keys(localStorage)) {
      if (!name.startsWith(unsentPrefix) || name === unsentName) continue;
      const { at, items } = JSON.parse(localStorage.getItem(name));
      if (Date.now() - at < ABANDONED_MS) continue;
      localStorage.removeItem(name);
      // An Undo that had not yet been given its target would now mean something else.
      taken.push(...items.filter((item) => item.sent || !item.late));
    }
  } catch {}
  if (!taken.length) return;
  outbox.push(...taken);
  notify("Changes that a closed tab could not save are being sent now.", { kind: "unsent", good: true });
  noteOutbox();
  pump();
}

document.addEventListener("DOMContentLoaded", () => {
  takeOverUnsent();
  setTimeout(takeOverUnsent, ABANDONED_MS);
});
