// Shows the picture that a dialog describes in data-picture, and sends, saves or copies it.

import { byId, on } from "./dom.js";
import { saveFile } from "./downloads.js";
import { notify } from "./notices.js";
import { afterSwap } from "./panels.js";

const PNG = "image/png";
const PREVIEW_WIDTH = 240;
let latest = null;
let failedImports = 0;

const canSend = () => navigator.canShare?.({ files: [new File([""], "a.png", { type: PNG })] });
const canCopy = () => navigator.clipboard?.write && window.ClipboardItem;

async function draw(frame) {
  const { picture, drawer, file, ...face } = frame.dataset;
  const tint = getComputedStyle(frame).getPropertyValue("--tint");
  // A browser remembers that an address failed to import, so another try needs another address.
  const { drawPicture } = await import(
    failedImports ? `${drawer}?try=${failedImports}` : drawer
  ).catch((error) => {
    failedImports += 1;
    throw error;
  });
  const canvas = await drawPicture(JSON.parse(picture), { ...face, tint });
  const blob = await new Promise((done) => canvas.toBlob(done, PNG));
  if (!blob) throw new Error("The canvas gave no picture.");
  return { canvas, file: new File([blob], file, { type: PNG }) };
}

function current() {
  const frame = byId("picture");
  const key = JSON.stringify({ ...frame.dataset });
  if (latest?.key === key && !latest.failed) return latest.ready;
  // The last picture of the same dialog stays in sight while the next is drawn.
  const drawing = {
    key,
    frame,
    ready: draw(frame),
    canvas: latest?.frame === frame && latest.canvas,
  };
  latest = drawing;
  drawing.ready
    .then(
      ({ canvas }) => Object.assign(drawing, { canvas, isDone: true }),
      () => Object.assign(drawing, { canvas: null, failed: true }),
    )
    .then(show);
  return drawing.ready;
}

// A swap puts back the server's markup, which empties the canvas and hides buttons again.
function show() {
  const frame = byId("picture");
  if (!frame) return;
  byId("send-picture").hidden = !canSend();
  byId("save-picture").classList.toggle("primary", !canSend());
  byId("copy-picture").hidden = !canCopy();
  byId("picture-failed").hidden = !latest.failed;
  frame.hidden = Boolean(latest.failed);
  frame.ariaBusy = !latest.isDone;
  if (!latest.canvas) return;
  const preview = frame.querySelector("canvas");
  // Left to the style sheet, so large a reduction would break up the letters.
  preview.width = PREVIEW_WIDTH * Math.max(2, devicePixelRatio);
  preview.height = (preview.width * latest.canvas.height) / latest.canvas.width;
  const pen = Object.assign(preview.getContext("2d"), { imageSmoothingQuality: "high" });
  pen.drawImage(latest.canvas, 0, 0, preview.width, preview.height);
}

function refresh() {
  if (!byId("picture")) return;
  current();
  show();
}

function offer(id, failure, act) {
  on("click", id, async () => {
    try {
      await act(current().then(({ file }) => file));
    } catch (error) {
      // The player closed the share sheet, or it is open already.
      const isHarmless = ["AbortError", "InvalidStateError"].includes(error.name);
      if (!isHarmless && !latest.failed) notify(failure);
    }
  });
}

offer("#send-picture", "The picture could not be sent. Save it instead.", async (file) =>
  navigator.share({ files: [await file] }),
);

offer("#save-picture", "The picture could not be saved.", async (file) => saveFile(await file));

offer("#copy-picture", "The picture could not be copied. Save it instead.", async (file) => {
  // Safari allows this only during the tap, so it is given the promise.
  await navigator.clipboard.write([new ClipboardItem({ [PNG]: file })]);
  notify("Copied the picture.", { good: true });
});

on("click", "#redraw-picture", refresh);
afterSwap.listen(refresh);
