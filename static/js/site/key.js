// A key link carries its key after the #, which a browser never sends. Post it instead.
function openKeyInAddress() {
  const form = document.getElementById("open-key");
  if (!form || !location.hash || document.getElementById(location.hash.slice(1))) return;
  form.elements.link.value = location.href;
  // Take the key out of the address bar, and from under the Back button.
  history.replaceState(null, "", location.pathname);
  form.submit();
}

openKeyInAddress();
addEventListener("hashchange", openKeyInAddress);

// An app on the home screen may have cookies of its own, and so none of the browser's heroes.
const isApp = navigator.standalone || matchMedia("(display-mode: standalone)").matches;
if (isApp) document.getElementById("bring-heroes")?.removeAttribute("hidden");
