// Messages at the foot of the window, and words for screen readers.

const GOOD_NEWS_MS = 5000;

// A notice replaces the last one of its kind. `choices` maps a button's label to what it does.
function notify(text, { kind = "news", good = false, choices = { OK() {} } } = {}) {
  dismiss(kind);
  const notice = make("div", { id: `notice-${kind}`, className: `notice ${good ? "good" : ""}` });
  notice.append(make("p", {}, text));
  for (const [label, choose] of Object.entries(choices)) {
    const onclick = () => (notice.remove(), choose());
    notice.append(make("button", { type: "button", onclick }, label));
  }
  byId("notices").append(notice);
  if (good) setTimeout(() => notice.remove(), GOOD_NEWS_MS);
}

// A notice that holds the only copy of what was typed stays until the player puts it away.
function notifyRefusal(item, reason, typed) {
  const lines = [reason, ...typed.map((text) => `You typed: ${text}`)];
  notify(lines.join("\n"), typed.length ? { kind: `typed-${item.key}` } : {});
}

const dismiss = (kind) => byId(`notice-${kind}`)?.remove();
const announce = (text) => byId("announcer").replaceChildren(make("p", {}, text));
const notifyOnNextPage = (text, good) => keep("notice", { text, good });

document.addEventListener("DOMContentLoaded", () => {
  const carried = recall("notice");
  keep("notice", null);
  if (carried) notify(carried.text, { good: carried.good });
});

for (const failure of ["htmx:sendError", "htmx:responseError"]) {
  document.addEventListener(failure, () => notify("That did not reach the server. Try again."));
}
