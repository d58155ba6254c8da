// Text areas grow with their text, in browsers whose CSS cannot do that.

import { all, isShown } from "./dom.js";
import { afterSwap } from "./panels.js";
import { paneShown } from "./panes.js";

let frame = 0;

function fitAll() {
  const areas = all("textarea").filter(isShown);
  // Measuring shortens the page, or the dialog, for a moment.
  const scrollers = [document.scrollingElement, ...all("dialog[open]")];
  const tops = scrollers.map(({ scrollTop }) => scrollTop);
  for (const { style } of areas) style.height = "auto";
  const heights = areas.map((area) => area.scrollHeight + area.offsetHeight - area.clientHeight);
  for (const [at, { style }] of areas.entries()) style.height = `${heights[at]}px`;
  for (const [at, scroller] of scrollers.entries()) {
    if (scroller.scrollTop !== tops[at]) scroller.scrollTop = tops[at];
  }
}

function fitSoon() {
  cancelAnimationFrame(frame);
  frame = requestAnimationFrame(fitAll);
}

if (!CSS.supports("field-sizing", "content")) {
  for (const type of ["DOMContentLoaded", "load", "input", "reset", "toggle", "resize"]) {
    addEventListener(type, fitSoon, true);
  }
  paneShown.listen(fitSoon);
  // A swap takes the heights away, and what is under the finger is measured straight after it.
  afterSwap.listen(fitAll);
  afterSwap.listen(fitSoon);
}
