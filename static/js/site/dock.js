// Outside a desktop's Play and a fight, the tray is a dock. It rises at the first pick, or on Roll.
import { all, byId, isShown, on, signal } from "./dom.js";
import { isEdited } from "./fields.js";
import { accepted, posted } from "./outbox.js";
import { currentPane, dockWanted, isPhone, paneShown, showPane } from "./panes.js";

let isUpOnSheet = false;

export const dockLowered = signal();
const isUp = () => document.body.classList.contains("rolling");

function setDock(up) {
  if (currentPane() === "sheet") isUpOnSheet = up;
  document.body.classList.toggle("rolling", up);
}

function lower() {
  const hadFocus = byId("tray").contains(document.activeElement);
  setDock(false);
  if (hadFocus) all("a[href='#roll']").find(isShown)?.focus({ preventScroll: true });
}

if (byId("tray")) {
  dockWanted.listen(() => {
    if (isUp()) return lower();
    if (currentPane() === "fight") {
      showPane("sheet");
      // The traits head the sheet.
      scrollTo(0, 0);
    }
    setDock(true);
    byId("roll").focus({ preventScroll: true });
  });
  on("click", "#lower-dock", () => {
    lower();
    dockLowered.tell();
  });
  on("input", ".pick input", () => currentPane() === "sheet" && setDock(true));
  // In the story, the box comes back for what happens next.
  posted.listen(({ form }) => {
    if (form !== "tray") return;
    if (currentPane() === "story" && isPhone()) lower();
    else if (currentPane() === "sheet") setDock(true);
  });
  accepted.listen(({ verb }) => {
    if (!["end_fight", "end_session"].includes(verb)) return;
    isUpOnSheet = false;
    lower();
  });
  paneShown.listen((pane) => setDock(pane === "sheet" && isUpOnSheet));
  addEventListener("load", () => {
    if (currentPane() === "sheet" && all(".pick input:checked").some(isEdited)) setDock(true);
  });
}
