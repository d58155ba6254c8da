// The print page is drawn by the server, so it says when this browser knows of later changes.
import { byId, on } from "./dom.js";
import { isPassingRefusal, queueChanged, queued } from "./queue.js";

const isBehind = () => !queued().every(isPassingRefusal);

on("click", "#print-now", () => print());

if (byId("print-behind")) {
  const say = () => {
    byId("print-behind").hidden = !isBehind();
  };
  queueChanged.listen(say);
  say();
}
