// With real dice, the server says what to roll next and the action is sent again with the faces
// so far. Nothing is saved until the last die is in, so this serves every action that rolls.

const DICE_NEEDED = 428;
let awaitingDice = null;

const usesOwnDice = () => recall("own dice", false);

// Returns whether the answer was about the dice, and so is not the end of the action.
function concludeOwnDice(item, status, outcome) {
  if (status === DICE_NEEDED) {
    askForDice(item, outcome);
    return true;
  }
  if (item.key !== awaitingDice?.key) return false;
  if (status === 200) {
    byId("dice-dialog").close();
    awaitingDice = null;
    return false;
  }
  Object.assign(byId("dice-problem"), { hidden: false, textContent: outcome.textContent });
  return true;
}

function askForDice(item, outcome) {
  awaitingDice = { ...item, sent: false };
  const { count, sides } = outcome.dataset;
  const fields = Array.from({ length: count }, (_, at) =>
    make("input", { className: "short", inputMode: "numeric", autocomplete: "off", required: true, placeholder: `d${sides}`, ariaLabel: `Die ${at + 1}` }),
  );
  byId("dice-title").textContent = outcome.textContent;
  byId("dice-faces").replaceChildren(...fields);
  byId("dice-problem").hidden = true;
  if (!byId("dice-dialog").open) byId("dice-dialog").showModal();
  fields[0].focus();
}

on("submit", "#dice-form", (form, event) => {
  event.preventDefault();
  if (!awaitingDice || outbox.some(({ key }) => key === awaitingDice.key)) return;
  const faces = all("input", form).map((field) => field.value.trim());
  post({ ...awaitingDice, faces: [awaitingDice.faces, ...faces].join(" ") });
});
on("click", "#dice-cancel", () => byId("dice-dialog").close());
on("input", "#own-dice", (box) => keep("own dice", box.checked));
document.addEventListener("DOMContentLoaded", () => byId("own-dice") && (byId("own-dice").checked = usesOwnDice()));
