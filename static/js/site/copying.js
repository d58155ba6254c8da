// data-copy="id" puts that field's text on the clipboard.
import { byId, on } from "./dom.js";
import { notify } from "./notices.js";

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
  const news = copied ? "Copied." : "It is selected: copy it with your keyboard or menu.";
  notify(news, { good: true });
});
