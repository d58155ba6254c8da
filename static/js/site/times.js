// The server writes times in UTC; the browser knows the player's own zone.

import { all } from "./dom.js";
import { afterSwap } from "./panels.js";

const DAY = new Intl.DateTimeFormat(undefined, { dateStyle: "medium" });
const MOMENT = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

function showLocalTimes() {
  for (const time of all("time[datetime]")) {
    time.textContent = ("day" in time.dataset ? DAY : MOMENT).format(new Date(time.dateTime));
  }
}

document.addEventListener("DOMContentLoaded", showLocalTimes);
afterSwap.listen(showLocalTimes);
