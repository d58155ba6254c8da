// Asks the server for each post to Discord. Nothing here goes through the queue or is stored.

const DELAY_MS = 2500;
// Longer than the server gives Discord for an edit and then a new post.
const TIMEOUT_MS = 25000;
// A short pause that the server asks for is sat out, up to this many seconds in all.
const PATIENCE_S = 20;
const FOLLOWING = ["update", "rolls"];
const NO_ANSWER = { said: "Nothing was posted to Discord, since this site did not answer." };

const { dataset } = document.body;
const underWay = new Set();
const sleep = (seconds) => new Promise((wake) => setTimeout(wake, seconds * 1000));
let site;
let timer = 0;
let isGone = false;

async function request(act, fields) {
  try {
    const response = await fetch(`${dataset.home}discord/${act}/`, {
      method: "POST",
      body: new URLSearchParams(fields),
      headers: { "X-CSRFToken": site.csrfToken() },
      signal: AbortSignal.timeout(TIMEOUT_MS),
      keepalive: true,
    });
    return { ok: response.ok, ...(await response.json()) };
  } catch {
    return NO_ANSWER;
  }
}

async function ask(act, fields = {}) {
  let waited = 0;
  for (;;) {
    const answer = await request(act, fields);
    if (answer.more) continue;
    waited += answer.wait ?? 0;
    if (!answer.wait || waited > PATIENCE_S) return answer;
    await sleep(answer.wait);
  }
}

function sayFailure(answer, kind, again) {
  isGone = Boolean(answer.gone);
  const choices = answer.final ? { OK() {} } : { "Try again": again, "Not now"() {} };
  site.notify(answer.said, { kind, choices });
}

function followSoon(delay = DELAY_MS) {
  timer ||= setTimeout(follow, delay);
}

async function follow() {
  timer = 0;
  // Once said, a lost webhook is left alone until another is pasted, here or elsewhere.
  if (isGone && !document.getElementById("discord-connected")) return;
  if (underWay.has(follow)) return followSoon();
  underWay.add(follow);
  let failure = null;
  for (const act of FOLLOWING) {
    const answer = await ask(act);
    if (!answer.ok) failure ??= answer;
  }
  underWay.delete(follow);
  if (!failure) return site.dismiss("discord-live");
  sayFailure(failure, "discord-live", follow);
  if (failure.wait) setTimeout(followSoon, failure.wait * 1000);
}

async function send(act, fields, again = () => send(act, fields)) {
  const name = `${act} ${new URLSearchParams(fields)}`;
  if (underWay.has(name)) return false;
  underWay.add(name);
  const isPost = ["post", "recap", "level"].includes(act);
  if (isPost) site.notify("Posting to Discord…", { kind: "discord", choices: {} });
  const answer = await ask(act, fields);
  underWay.delete(name);
  site.dismiss("discord");
  if (!answer.ok) sayFailure(answer, "discord", again);
  else if (answer.said) site.notify(answer.said, { kind: "discord", good: true });
  if (answer.ok && !isPost) site.dismiss("discord-live");
  // A change may have been made while the first post was on its way.
  if (answer.ok && act === "post") followSoon();
  site.refresh();
  return answer.ok;
}

async function connect(form, level) {
  // The field has no name, so that neither the browser nor the page's drafts can send or keep it.
  const field = form.querySelector("input");
  if (!(await send("connect", { url: field.value }, () => connect(form, level)))) return;
  field.value = "";
  isGone = false;
  await send(level ? "level" : "post", level);
}

async function act(control) {
  const [name, query] = control.dataset.discord.split("?");
  if (name === "connect") return connect(control, query);
  if (name !== "switch_rolls") {
    return send(name, control.matches("form") ? new FormData(control) : query);
  }
  const on = control.checked;
  if (!(await send(name, { on }))) control.checked = !on;
}

export function start(helpers) {
  site = helpers;
  let { version } = dataset;
  new MutationObserver(() => {
    if (version !== dataset.version) followSoon();
    ({ version } = dataset);
  }).observe(document.body, { attributeFilter: ["data-version"] });
  // The player may be shutting the laptop.
  document.addEventListener("visibilitychange", () => {
    if (!document.hidden || !timer) return;
    clearTimeout(timer);
    follow();
  });
  // For what changed while no page was open.
  followSoon(0);
  return act;
}
