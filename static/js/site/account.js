// The account forms.

import { all, byId, on } from "./dom.js";

on("click", "[data-reveal]", (button) => {
  const field = byId(button.dataset.reveal);
  const show = field.type === "password";
  field.type = show ? "text" : "password";
  button.setAttribute("aria-pressed", show);
});

// The answer to a second click would hide the first one's, with its cookie and recovery code.
on("submit", "form[data-once]", (form) => {
  form.querySelector("button.primary").disabled = true;
});

addEventListener("pageshow", () => {
  for (const button of all("form[data-once] button")) button.disabled = false;
  const link = byId("account-link");
  if (link && location.hash) {
    link.value = location.href;
    history.replaceState(null, "", location.pathname);
    byId("account-new_password").focus();
  }
});
