// data-copy="id" puts that field's text on the clipboard.
// data-copied="id" shows once the text that the field now has was copied.
import { all, byId, on } from "./dom.js";
import { notify } from "./notices.js";
import { afterSwap } from "./panels.js";

const copiedTexts = new Set();

function showCopied() {
  for (const sign of all("[data-copied]")) {
    sign.hidden = !copiedTexts.has(byId(sign.dataset.copied).value);
  }
}

afterSwap.listen(showCopied);

on("click", "[data-copy]", (button) => {
  const field = byId(button.dataset.copy);
  // The browser would copy the text as it is laid out, which may be without its spaces.
  const exactly = (event) => {
    event.clipboardData.setData("text/plain", field.value);
    event.preventDefault();
  };
  field.select();
  document.addEventListener("copy", exactly);
  // The clipboard API needs HTTPS, which a home network lacks.
  const copied = document.execCommand("copy");
  document.removeEventListener("copy", exactly);
  if (copied) copiedTexts.add(field.value);
  showCopied();
  const news = copied ? "Copied." : "It is selected: copy it with your keyboard or menu.";
  notify(news, { good: true });
});
