// The one formula that lives in the browser: a check or save, and the oracle's answer. It has no DOM.
// `figures` come from sheet/roll_figures.py, and tests/browser/test_net.py holds all this to `rules`.

const number = (value) => String(value).replace("-", "−");
export const signed = (value) => (value > 0 ? `+${value}` : number(value));
const sum = (values) => values.reduce((total, value) => total + value, 0);

function added(value, label = "") {
  const words = `${label} ${Math.abs(value)}`.trimStart();
  return value ? ` ${value > 0 ? "+" : "−"} ${words}` : "";
}

// The tray's fields, as the server reads them.
function picksIn(form) {
  const picks = [];
  for (const [name, value] of form) {
    const place = name.match(/^picks\.(\d+)\.\*$/)?.[1];
    if (place) picks.push({ place: +place, options: new URLSearchParams(value) });
  }
  const places = [...new Set(picks.map(({ place }) => place))].sort((a, b) => a - b);
  return places
    .map((at) => picks.filter(({ place }) => place === at).flatMap(({ options }) => [...options]))
    .map(Object.fromEntries)
    .filter(({ part }) => part !== undefined);
}

function asPicked({ name, sides }, { side, flip, half, bonus }) {
  const [, score] = sides.find(([one]) => one === side) ?? sides[0];
  const value = flip ? -score : score;
  const [isBonus, isHalved] = [value > 0 && bonus, value > 0 && half && !bonus];
  const notes = [flip && "flipped", isBonus && "bonus trait", isHalved && "half"];
  return {
    label: name,
    value: isHalved ? Math.floor(value / 2) : value,
    note: notes.filter(Boolean).join(", "),
    placed: value >= 0 && !isBonus,
  };
}

function traitTerms({ traits, places }, picks) {
  const terms = picks.flatMap((pick) =>
    traits.filter(({ id }) => id === +pick.part).map((trait) => asPicked(trait, pick)),
  );
  const best = [...terms].sort((a, b) => b.value - a.value);
  const bonuses = best.filter(({ placed, value }) => !placed && value > 0);
  for (const term of bonuses.slice(1)) term.leftOut = "only one bonus trait counts";
  for (const term of best.filter(({ placed }) => placed).slice(places)) {
    term.leftOut = `only ${places} positives count`;
  }
  return terms;
}

// A purpose brings in every light, and movement the load, picked or not.
function conditionTerms({ conditions, lightSigns, load }, picks, purpose, movement) {
  const pickOf = ({ id }) => picks.find(({ part }) => +part === id);
  const comesAnyway = ({ id, light }) =>
    (light && purpose !== "other") || (movement && id === load.id);
  const applying = [
    ...picks.flatMap(({ part }) => conditions.filter(({ id }) => id === +part)),
    ...conditions.filter((held) => comesAnyway(held) && !pickOf(held)),
  ];
  const lit = applying.filter(({ light, value }) => light && value >= 0);
  const outshone = lit.sort((a, b) => b.value - a.value).slice(1);
  return applying.map((held) => ({
    label: held.name,
    value: held.value * (held.light ? lightSigns[purpose] : 1) * (pickOf(held)?.flip ? -1 : 1),
    note: pickOf(held)?.flip ? "flipped" : "",
    leftOut: outshone.includes(held) && "only the brightest light counts",
  }));
}

function whyImmobile({ conditions, load }, net) {
  const carried = conditions.find(({ id }) => id === load.id)?.value ?? 0;
  if (carried > load.heavy || net >= load.slowest) return "";
  const needs = `it needs a net of ${number(load.slowest)} or better, and the net is ${number(net)}`;
  return `This movement cannot be done: under a load of ${number(carried)}, ${needs}.`;
}

function readDc({ difficulties, highestDc }, typed) {
  const text = typed.normalize("NFKC").trim().replace("−", "-") || String(difficulties.average);
  return /^[+-]?\d+$/.test(text) && Math.abs(text) <= highestDc ? +text : null;
}

function nameOf({ difficulties }, dc) {
  const named = Object.keys(difficulties).find((name) => difficulties[name] === dc);
  return named ? named[0].toUpperCase() + named.slice(1) : `DC ${number(dc)}`;
}

const asWords = ({ label, value, note }) =>
  note ? `${label} ${signed(value)} (${note})` : `${label} ${signed(value)}`;

// A check or save before it is rolled, from the tray's fields. If it cannot be, `problem` says why.
export function trialOf(figures, form) {
  const [picks, movement] = [picksIn(form), form.has("movement")];
  const oneOff = +form.get("modifier");
  const terms = [
    ...traitTerms(figures, picks),
    ...conditionTerms(figures, picks, form.get("purpose") ?? "other", movement),
    ...(oneOff ? [{ label: "one-off", value: oneOff, note: "" }] : []),
  ];
  const counted = terms.filter(({ leftOut }) => !leftOut);
  const net = sum(counted.map(({ value }) => value));
  const dc = readDc(figures, form.get("dc") ?? "");
  const level = form.get("mode") === "save" ? figures.level : 0;
  const badDc = `Type the DC as a whole number, up to ${figures.highestDc}.`;
  return {
    name: `${nameOf(figures, dc)} ${level ? "save" : "check"}`,
    dice: figures.dice,
    dc,
    net,
    level,
    terms: counted.map(asWords).join(", "),
    leftOut: terms.filter(({ leftOut }) => leftOut),
    isRoutine:
      counted.some(({ placed, value }) => placed && value) &&
      counted.every(({ value }) => value >= 0),
    problem: dc === null ? badDc : movement ? whyImmobile(figures, net) : "",
  };
}

// The lowest natural roll always fails, and the highest always succeeds.
const succeeds = ({ dice: [count, sides], dc, net, level }, natural) =>
  natural === count * sides || (natural !== count && natural + net + level >= dc);

export function oddsOf(trial) {
  const [count, sides] = trial.dice;
  let throws = [0];
  for (let die = 0; die < count; die++) {
    throws = throws.flatMap((total) => Array.from({ length: sides }, (_, at) => total + at + 1));
  }
  const bars = [...new Set(throws)].map((natural) => ({
    ways: throws.filter((total) => total === natural).length,
    wins: succeeds(trial, natural),
  }));
  const ways = throws.filter((natural) => succeeds(trial, natural)).length;
  const percent = `${Math.round((100 * ways) / throws.length)}%`;
  return { bars, ways, outOf: throws.length, percent };
}

// These two give a roll as the history stores it.
export function rollOf(trial, faces) {
  const { name, dice, dc, net, level, terms } = trial;
  const [natural, success] = [sum(faces), succeeds(trial, sum(faces))];
  const total = natural + net + level;
  const sums = `${added(net)}${added(level, "level")} = ${number(total)}`;
  const overruled = success === total >= dc ? "" : `, a natural ${natural}`;
  const working = `${sums} against ${number(dc)}${overruled}`.trimStart();
  const outcome = success ? "Success" : "Failure";
  return { label: name, sides: dice[1], faces, working, outcome, success, terms };
}

export function answerOf({ oracle }, step, faces) {
  const ranks = faces.map((face) => oracle.faces.indexOf(face));
  const outcome = oracle.answers[step > 0 ? Math.max(...ranks) : Math.min(...ranks)];
  const [label, sides] = [oracle.likelihoods[step], oracle.faces.length];
  return { label, sides, faces, working: "", outcome, success: null, terms: "" };
}

export const oracleDice = ({ oracle }, step) => [1 + Math.abs(step), oracle.faces.length];
