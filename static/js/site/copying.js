// data-copy="id" puts that field's text on the clipboard.

import { byId, on } from "./dom.js";
import { notify } from "./notices.js";

on("click", "[data-copy]", (button) => {
  byId(button.dataset.copy).select();
  // The clipboard API needs HTTPS, which a home network lacks.
  const copied = document.execCommand("copy");
  const news = copied ? "Copied." : "It is selected: copy it with your keyboard or menu.";
  notify(news, { good: true });
});
