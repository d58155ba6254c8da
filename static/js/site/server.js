// Requests about the hero or the party that this page shows.

import { signal } from "./dom.js";

export const HOME = document.body.dataset.home;
export const RELEASE = document.documentElement.dataset.release;
// When the service worker stored this page, if it is a copy.
export const KEPT_AT = Number(document.documentElement.dataset.kept ?? 0);
export const newRelease = signal();
// No answer at all, or a proxy's in the server's place.
const AWAY = [0, 502, 503, 504];
const TIMEOUT_MS = 20000;
let heard = 0;

export const answersHeard = () => heard;

export const meansAway = (failure) => AWAY.includes(failure?.status) && !failure.outage;

export async function isServerThere(address, patience) {
  const headers = { "In-Background": "true" };
  const options = { method: "HEAD", headers, signal: AbortSignal.timeout(patience) };
  const { status } = await fetch(address, options).catch(() => ({ status: 0 }));
  return !AWAY.includes(status);
}

export const csrfToken = () => document.cookie.match(/(?:^|; )traitsheet_csrf=([^;]*)/)?.[1] ?? "";

// Proxies refuse a long address, so a read with one is posted. lib/long_reads.py reads it back.
const LONGEST_QUERY = 2000;
export const isTooLong = (query) => query.length > LONGEST_QUERY;
export const LONG_READ = {
  "X-HTTP-Method-Override": "GET",
  "Content-Type": "application/x-www-form-urlencoded",
};

// Gives the status, which is 0 if nothing came. An answer with no version is not Traitsheet's own
// (a proxy's error, a sign-in page), so it counts as failed and is never shown.
export async function ask(path, options = {}, abort = new AbortController()) {
  const [address, body = ""] = path.split("?");
  if (isTooLong(body)) return ask(address, { method: "POST", body, headers: LONG_READ }, abort);
  const timer = setTimeout(() => abort.abort(), TIMEOUT_MS);
  try {
    const response = await fetch(HOME + path, { ...options, signal: abort.signal });
    heard += 1;
    const { status, headers } = response;
    if ((headers.get("Release") ?? RELEASE) !== RELEASE) newRelease.tell();
    const version = headers.get("Hero-Version");
    if (version === null) return { failed: true, status, outage: headers.get("Outage") };
    return { status, version, phase: headers.get("Hero-Phase"), html: await response.text() };
  } catch {
    return { failed: true, status: 0 };
  } finally {
    clearTimeout(timer);
  }
}
