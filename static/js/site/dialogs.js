// data-open="name" shows the panel dialogs/name in the page's one dialog. Menus are <details>.

const DIALOG_WAIT_MS = 250;
let dialogTimer = 0;

function openDialog(name) {
  const panel = make("div", { id: `panel-dialogs/${name}` }, make("h2", { id: "dialog-title" }, "Opening…"));
  panel.dataset.panel = "";
  byId("dialog-body").replaceChildren(panel);
  // It waits a moment for its content, so that it does not open empty and then jump.
  clearTimeout(dialogTimer);
  dialogTimer = setTimeout(showDialog, DIALOG_WAIT_MS);
  refresh();
}

function showDialog() {
  const dialog = byId("dialog");
  if (dialog.open || !byId("dialog-body").firstChild) return;
  // Whatever is outside a modal dialog is inert, and messages must still be read.
  dialog.append(byId("notices"), byId("announcer"));
  dialog.showModal();
}

function closeDialog() {
  const dialog = byId("dialog");
  dialog.close();
  byId("dialog-body").replaceChildren();
  dialog.after(byId("notices"), byId("announcer"));
  settleFields();
}

function closeMenus(except) {
  for (const menu of all("details.menu[open]")) {
    if (menu === except) continue;
    if (menu.contains(document.activeElement)) menu.firstElementChild.focus();
    menu.open = false;
  }
}

document.addEventListener("panels:shown", () => {
  const panel = byId("dialog-body")?.firstChild;
  if (!panel?.dataset.panel || restored.has(panel)) return;
  restored.add(panel);
  showDialog();
  panel.querySelector("[autofocus]")?.focus();
  // The button that led here from another dialog has gone.
  if (!byId("dialog").contains(document.activeElement)) byId("dialog").querySelector("input, select, textarea, button").focus();
});

on("click", "[data-open]", (button) => {
  closeMenus();
  dismiss("news");
  choose(button.dataset.view);
  openDialog(button.dataset.open);
});
on("click", "#dialog-close", () => closeDialog());
// Escape says "cancel" at once. "close" comes later, when the next dialog may be on its way.
document.addEventListener("cancel", ({ target }) => target.id === "dialog" && closeDialog(), true);
document.addEventListener("close", ({ target }) => target.id === "dialog" && !target.open && target.contains(byId("notices")) && closeDialog(), true);
document.addEventListener("click", ({ target }) => closeMenus(target.closest("details.menu")));
document.addEventListener("focusin", ({ target }) => target.closest("button, input, textarea, a, summary") && closeMenus(target.closest("details.menu")));
document.addEventListener("keydown", ({ key }) => key === "Escape" && closeMenus());
