// Which other tabs of this browser are open now. One that a phone has frozen counts as closed.
import { newKey } from "./queue.js";
import { tabStore } from "./storage.js";

const ANSWERS_MS = 200;
const channel = new BroadcastChannel("tabs");
const open = new Set();
let name = tabStore.get("tab name");

function takeNewName() {
  name = newKey();
  tabStore.set("tab name", name);
}

export const tabName = () => name;
export const isOpenTab = (other) => open.has(other);
export const rollCall = new Promise((done) => setTimeout(done, ANSWERS_MS));

channel.onmessage = ({ data: [says, who] }) => {
  if (says === "closing") open.delete(who);
  else open.add(who);
  if (says === "opening") channel.postMessage(["here", name]);
  // A duplicated tab starts with a copy of the first one's storage.
  if (says === "here" && who === name) {
    takeNewName();
    channel.postMessage(["here", name]);
  }
};

if (!name) takeNewName();
channel.postMessage(["opening", name]);
addEventListener("pagehide", () => channel.postMessage(["closing", name]));
