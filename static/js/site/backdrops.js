// A tap outside a dialog cancels it, as Escape does.
import { isRecent } from "./taps.js";

let lastTapAt = 0;
let beganOutside = false;

function isOutside({ target, clientX: x, clientY: y }) {
  if (!target.matches("dialog[open]")) return false;
  const { left, right, top, bottom } = target.getBoundingClientRect();
  const isUnseen = target.querySelector("#dialog-body:empty") !== null;
  return isUnseen || x < left || x > right || y < top || y > bottom;
}

// A selection that is dragged out of a field ends in a click too.
document.addEventListener("pointerdown", (event) => {
  beganOutside = isOutside(event);
});
document.addEventListener("click", (event) => {
  if (!beganOutside || !isOutside(event)) lastTapAt = event.timeStamp;
  // The second half of a double tap on the dialog's button lands here.
  else if (!isRecent(lastTapAt, event.timeStamp))
    event.target.dispatchEvent(new Event("cancel", { cancelable: true }));
});
