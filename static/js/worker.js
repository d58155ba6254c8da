// The service worker. It keeps copies of a few pages, and shows them when the server is away.
// Changes, polls and panels pass it by.
//
// A copy lists the files that it needs, and is stored only once they are. Their names have digests,
// so no release is served another's, and a file goes when the last copy that lists it has gone.

const PAGES = "traitsheet pages";
const FILES = "traitsheet files";
const [HOME, RULES, OFFLINE] = ["/", "/rules/", "/offline/"];
// The server draws these alike for everyone.
const PUBLIC = [RULES, OFFLINE];
const HERO = /^\/heroes\/(?!(?:new|random|paste|import)\/)[\w-]+\/$/;
const PORTRAIT = /^\/heroes\/[\w-]+\/portrait\.jpg/;
const FILE_IN_PAGE = /(?<==")\/(?:static\/[\w./-]+|heroes\/[\w-]+\/portrait\.jpg\?v=[\w-]+)(?=")/g;
// A copy is opened many times, so kept.js gives it fresh ones.
const FOR_ONE_USE = /(name="(?:key|csrfmiddlewaretoken)" value=")\w+/g;
const GATEWAY_ERRORS = [502, 503, 504];

const PATIENCE_MS = 2000;
const TIMEOUT_MS = 20000;
const QUIET_MS = 2000;
const LONGEST_DELAY_MS = 15000;

const isKeepable = (path) => [HOME, ...PUBLIC].includes(path) || HERO.test(path);
// A saved change has left the queue, and the line may go before the copy is renewed. So the panels
// that came with its answer are kept under this name, and laid over the copy.
const panelsOf = (path) => `${path}newer-panels`;
const isNewer = (version, response) =>
  version.localeCompare(response.headers.get("Version"), "en", { numeric: true }) > 0;
const isOurs = (response) => response.headers.has("Release");
const stored = (cacheName, address) =>
  caches.match(address, { cacheName, ignoreVary: true }).catch(() => undefined);

// Storing and removing

// An answer is dropped if its page was removed or stored anew after it was asked for.
let clock = 0;
let forgottenAt = 0;
const settledAt = new Map();
const redrawnAt = new Map();
let lastHeard = { visitor: null, at: 0 };
let writing = Promise.resolve();

// Writes take turns, and none of them waits for the network.
function write(change) {
  const done = writing.then(async () => {
    const [pages, files] = [await caches.open(PAGES), await caches.open(FILES)];
    if ((await change(pages, files)) !== false) await sweep(pages, files);
  });
  // Storage may be full or refused. Pages then come from the server alone.
  writing = done.catch(console.warn);
  return writing;
}

async function sweep(pages, files) {
  const copies = await pages.matchAll();
  const needed = copies.flatMap(({ headers }) => headers.get("Files").split(" "));
  for (const { url } of await pages.keys()) needed.push(panelsOf(new URL(url).pathname));
  for (const request of await files.keys()) {
    const { pathname, search } = new URL(request.url);
    if (!needed.includes(pathname + search)) await files.delete(request, { ignoreVary: true });
  }
}

function remove(path) {
  settledAt.set(path, ++clock);
  return write((pages) => pages.delete(path));
}

// Removes the private copies, but for those of `visitor`.
function removePrivate(visitor) {
  return write(async (pages) => {
    let hasRemoved = false;
    for (const request of await pages.keys()) {
      if (PUBLIC.includes(new URL(request.url).pathname)) continue;
      if ((await pages.match(request)).headers.get("Visitor") === visitor) continue;
      hasRemoved = await pages.delete(request);
    }
    return hasRemoved;
  });
}

function noteVisitor({ headers }, at) {
  const visitor = headers.get("Visitor");
  if (!visitor || at < lastHeard.at) return;
  const isNews = visitor !== lastHeard.visitor;
  lastHeard = { visitor, at };
  return isNews ? removePrivate(visitor) : writing;
}

async function fileAt(address) {
  const kept = await stored(FILES, address);
  if (kept) return kept;
  const response = await fetch(address, { signal: AbortSignal.timeout(TIMEOUT_MS) });
  if (!response.ok || response.redirected) throw new Error(`${address} could not be kept.`);
  const headers = { "Content-Type": response.headers.get("Content-Type") };
  return new Response(await response.blob(), { headers });
}

async function store(path, response, askedAt) {
  const html = (await response.text()).replace(FOR_ONE_USE, "$1");
  // In development, a file changes and keeps its name.
  if (!html.includes(" data-worker=")) return;
  const addresses = [...new Set(html.match(FILE_IN_PAGE))];
  const fetched = await Promise.all(
    addresses.map((one) => (PORTRAIT.test(one) ? fileAt(one).catch(() => null) : fileAt(one))),
  );
  const headers = new Headers(response.headers);
  for (const name of ["Content-Encoding", "Content-Length", "Vary"]) headers.delete(name);
  headers.set("Files", addresses.join(" "));
  headers.set("Kept-At", Date.now());
  headers.set("Version", html.match(/ data-version="([^"]*)"/)?.[1] ?? "");
  await write(async (pages, files) => {
    const isOvertaken = askedAt < Math.max(forgottenAt, settledAt.get(path) ?? 0);
    if (isOvertaken || headers.get("Visitor") !== lastHeard.visitor) return false;
    settledAt.set(path, askedAt);
    for (const [index, address] of addresses.entries()) {
      if (fetched[index] && !(await files.match(address))) await files.put(address, fetched[index]);
    }
    await pages.put(path, new Response(html, { headers }));
    // Only panels that came after this page was asked for can be newer.
    if (askedAt > (redrawnAt.get(path) ?? 0)) await files.delete(panelsOf(path));
  });
}

function storePanels({ path, version, release, html }) {
  redrawnAt.set(path, ++clock);
  return write(async (pages, files) => {
    const [copy, earlier] = [await pages.match(path), await files.match(panelsOf(path))];
    if (copy && isNewer(version, copy) && (!earlier || isNewer(version, earlier))) {
      const headers = { Version: version, Release: release, "Kept-At": Date.now() };
      await files.put(panelsOf(path), new Response(html.replace(FOR_ONE_USE, "$1"), { headers }));
    }
    return false;
  });
}

async function learnFrom(path, response, askedAt) {
  if (!isOurs(response)) return;
  if (response.status === 404) await remove(path);
  if (response.status === 200) await store(path, response, askedAt).catch(console.warn);
}

// Renewing

// With this header the server leaves the cookie alone, so a late answer brings back no old key.
const quietly = (address) =>
  fetch(address, {
    headers: { "In-Background": "true" },
    redirect: "manual",
    signal: AbortSignal.timeout(TIMEOUT_MS),
  }).catch(() => null);

async function renew(path) {
  const askedAt = ++clock;
  const response = await quietly(path);
  if (!response) return;
  await noteVisitor(response, askedAt);
  await learnFrom(path, response, askedAt);
}

async function renewUnlessOf(release, path) {
  if ((await stored(PAGES, path))?.headers.get("Release") !== release) await renew(path);
}

// Finds the heroes that were changed or erased elsewhere, or drawn by an earlier release.
async function reviewHeroes() {
  const pages = await caches.open(PAGES);
  const paths = (await pages.keys()).map(({ url }) => new URL(url).pathname);
  for (const path of paths.filter((one) => HERO.test(one))) {
    const copy = await pages.match(path);
    if (!copy) continue;
    const answer = await quietly(`${path}poll/?v=${copy.headers.get("Version")}`);
    if (!answer || !isOurs(answer)) return;
    const isOld = answer.headers.get("Release") !== copy.headers.get("Release");
    if (answer.status === 404) await remove(path);
    else if (answer.status === 205 || isOld) await renew(path);
  }
}

// The wait is here and not in the page, so that it outlasts a tab that is closed.
const due = new Map();

function renewSoon(path, delay) {
  const { since = Date.now(), timer, resolve: giveWay } = due.get(path) ?? {};
  clearTimeout(timer);
  giveWay?.();
  return new Promise((resolve) => {
    const start = async () => {
      due.delete(path);
      // A page that is still open must not bring back a copy that was removed.
      if (await stored(PAGES, path)) await Promise.all([renew(path), renew(HOME)]);
      resolve();
    };
    const wait = Math.min(delay, since + LONGEST_DELAY_MS - Date.now());
    due.set(path, { since, resolve, timer: setTimeout(start, wait) });
  });
}

// What pages ask for

let patientFor = null;
// The pages that are being stored as they came to their tabs.
const arriving = new Map();

const REQUESTS = {
  async opened({ path, release, isCopy }) {
    if (!isKeepable(path)) return;
    const askedAt = ++clock;
    const hasArrived = arriving.has(path);
    await arriving.get(path);
    arriving.delete(path);
    if (askedAt < forgottenAt) return;
    const own = isCopy || !hasArrived ? [path] : [];
    await Promise.all([...new Set([...own, ...(HERO.test(path) ? [HOME] : [])])].map(renew));
    await Promise.all([HOME, ...PUBLIC].map((one) => renewUnlessOf(release, one)));
    if (path === HOME) await reviewHeroes();
  },
  redrawn: storePanels,
  changed: ({ path }) => renewSoon(path, QUIET_MS),
  hidden: ({ path }) => due.has(path) && renewSoon(path, 0),
  // On a slow line, the reload would otherwise bring the same copy for ever.
  reloading({ path }) {
    patientFor = path;
  },
  forget() {
    forgottenAt = ++clock;
    return removePrivate();
  },
};

addEventListener("message", (event) => {
  const work = Promise.resolve(REQUESTS[event.data.type]?.(event.data));
  event.waitUntil(work.finally(() => event.ports[0]?.postMessage("done")));
});

// Answering

async function newerPanels(path, copy) {
  const panels = await stored(FILES, panelsOf(path));
  const fits = panels?.headers.get("Release") === copy.headers.get("Release");
  return fits && isNewer(panels.headers.get("Version"), copy) ? panels : null;
}

async function shown(path, copy, status = 200) {
  const panels = await newerPanels(path, copy);
  const mark = `<html data-kept="${(panels ?? copy).headers.get("Kept-At")}"`;
  let html = (await copy.text()).replace("<html", mark);
  if (panels) {
    const start = `<template id="newer-panels" data-version="${panels.headers.get("Version")}">`;
    const template = `${start}${await panels.text()}</template>`;
    html = html.replace("</body>", (end) => template + end);
  }
  return new Response(html, { status, headers: copy.headers });
}

async function wholeWithin(patience, request) {
  const abort = new AbortController();
  const timer = setTimeout(() => abort.abort(), patience);
  try {
    const response = await fetch(request, { signal: abort.signal });
    await response.clone().arrayBuffer();
    return response;
  } finally {
    clearTimeout(timer);
  }
}

async function afterLoss(path, response) {
  await learnFrom(path, response);
  // A key that was replaced elsewhere has lost the other heroes too.
  await Promise.all([renew(HOME), reviewHeroes()]);
}

async function navigate(event) {
  const { request } = event;
  const { pathname: path, search } = new URL(request.url);
  const isKept = request.method === "GET" && isKeepable(path) && !search;
  const patience = patientFor === path ? TIMEOUT_MS : PATIENCE_MS;
  if (patientFor === path) patientFor = null;
  const askedAt = ++clock;
  const hasCopy = isKept && (await stored(PAGES, path));
  const asking = hasCopy ? wholeWithin(patience, request) : fetch(request);
  const response = await asking.catch(() => null);

  if (!response || GATEWAY_ERRORS.includes(response.status)) {
    await writing;
    const copy = isKept && (await stored(PAGES, path));
    if (copy) return shown(path, copy);
    // The server's own page says more about what is wrong.
    if (response && isOurs(response)) return response;
    const standIn = await stored(PAGES, OFFLINE);
    return standIn ? shown(OFFLINE, standIn, 503) : (response ?? Response.error());
  }

  // Before the page shows, so that whoever sees "signed out" can close the browser.
  await noteVisitor(response, ++clock);
  if (isKept && response.status === 200) {
    arriving.set(path, learnFrom(path, response.clone(), askedAt));
    event.waitUntil(arriving.get(path));
  } else if (hasCopy && response.status === 404) event.waitUntil(afterLoss(path, response));
  return response;
}

addEventListener("fetch", (event) => {
  const { request } = event;
  const { origin, pathname } = new URL(request.url);
  if (origin !== location.origin) return;
  if (request.mode === "navigate") return event.respondWith(navigate(event));
  const isFile = pathname.startsWith("/static/") || PORTRAIT.test(pathname);
  if (isFile && request.method === "GET")
    event.respondWith(stored(FILES, request.url).then((kept) => kept ?? fetch(request)));
});

addEventListener("install", () => self.skipWaiting());
addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));
