// The server writes times in UTC; the browser knows the player's own zone.

import { all } from "./dom.js";
import { afterSwap } from "./panels.js";

const DAY = new Intl.DateTimeFormat(undefined, { dateStyle: "medium" });
const MOMENT = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });
const CLOCK = new Intl.DateTimeFormat(undefined, { timeStyle: "short" });

function formatOf({ dataset }, at) {
  if ("clock" in dataset) return at.toDateString() === new Date().toDateString() ? CLOCK : DAY;
  return "day" in dataset ? DAY : MOMENT;
}

function showLocalTimes() {
  for (const time of all("time[datetime]")) {
    const at = new Date(time.dateTime);
    time.textContent = formatOf(time, at).format(at);
  }
}

document.addEventListener("DOMContentLoaded", showLocalTimes);
afterSwap.listen(showLocalTimes);
