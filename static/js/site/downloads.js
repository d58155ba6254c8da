// Hands a file that is in memory to the browser's downloads.

import { make } from "./dom.js";

const DOWNLOAD_MS = 60_000;

export function saveFile(file) {
  const link = make("a", { href: URL.createObjectURL(file), download: file.name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), DOWNLOAD_MS);
}
