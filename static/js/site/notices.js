// Messages at the foot of the window, and words for screen readers.

import { byId, make } from "./dom.js";
import { tabStore } from "./storage.js";

const GOOD_NEWS_MS = 5000;

export const noticeOf = (kind) => byId(`notice-${kind}`);
export const dismiss = (kind) => noticeOf(kind)?.remove();
export const announce = (text) => byId("announcer").replaceChildren(make("p", {}, text));
export const notifyOnNextPage = (text) => tabStore.set("notice", text);

// A notice replaces the last one of its kind. `choices` maps a button's label to what it does.
export function notify(text, { kind = "news", good = false, choices = { OK() {} } } = {}) {
  dismiss(kind);
  const notice = make("div", { id: `notice-${kind}`, className: `notice ${good ? "good" : ""}` });
  notice.append(make("p", {}, text));
  for (const [label, choose] of Object.entries(choices)) {
    const onclick = () => {
      notice.remove();
      choose();
    };
    notice.append(make("button", { type: "button", onclick }, label));
  }
  byId("notices").append(notice);
  if (good) setTimeout(() => notice.remove(), GOOD_NEWS_MS);
  return notice;
}

document.addEventListener("DOMContentLoaded", () => {
  const carried = tabStore.get("notice");
  tabStore.remove("notice");
  if (typeof carried === "string" && carried) notify(carried, { good: true });
});
