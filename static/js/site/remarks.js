// What the server remarks on something typed in a list's field shows under that field.

import { all, byId, isShown, make } from "./dom.js";
import { notify } from "./notices.js";
import { accepted } from "./outbox.js";

accepted.listen((item, outcome) => {
  if (!item.field) for (const old of all(".adder > .remark")) old.remove();
  // The first line is the summary, which the list itself shows.
  const news = outcome?.textContent.trim() ?? "";
  if (!item.remarks || item.inDialog || !news.includes("\n")) return;
  // Gear has a panel for its own.
  if (item.verb === "add_item") return;
  const form = byId(item.form);
  // The archetype's field goes once it is filled, and a menu closes.
  if (isShown(form) && !form.closest(".menu"))
    form.append(make("p", { className: "remark hint" }, news));
  else notify(news, { good: true });
});
