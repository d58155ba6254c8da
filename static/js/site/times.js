// The server writes times in UTC; the browser knows the player's own zone.

const LOCAL_TIME = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

function showLocalTimes() {
  for (const time of all("time[datetime]")) time.textContent = LOCAL_TIME.format(new Date(time.dateTime));
}

document.addEventListener("DOMContentLoaded", showLocalTimes);
document.addEventListener("panels:shown", showLocalTimes);
