// Which changes can wait for the server. All others need its rules, to say what came of them.

import { isCheck } from "./check-line.js";
import { byId } from "./dom.js";

// These wait if a counter can show them.
const COUNTED = [
  "change_xp",
  "gain_coin",
  "gain_hp",
  "heal_companion",
  "lose_hp",
  "refill_pool",
  "spend_coin",
  "spend_pool",
  "step_condition",
  "step_item",
  "wound_companion",
];
const RENAMING = ["rename_foe", "rename_hidden_foes"];
const AS_ENTERED = [
  "add_ability",
  "add_condition",
  "add_item",
  "add_to_roster",
  "ask_oracle",
  "clear_condition",
  "edit_entry",
  "edit_roster_item",
  "edit_session",
  "edit_text",
  "new_scene",
  "put_reading_away",
  "rename_scene",
  "reread_line",
  "save_table",
  "write_entry",
];

export const isCounted = ({ verb, move }) => COUNTED.includes(verb) && Boolean(move);

// A save that a referee called for has terms of its own, in a form of its own or under "*".
export function isTrayCheck({ verb, form, values }) {
  const fields = new URLSearchParams(values);
  return verb === "roll" && form === "tray" && isCheck(fields) && !fields.has("*");
}

export function canWait(item) {
  if (item.field || item.step || document.body.dataset.phase === "draft") return true;
  if (RENAMING.includes(item.verb)) return true;
  // A party's page has no toolbar. What is done there is for others to see now.
  if (!byId("toolbar")) return false;
  return AS_ENTERED.includes(item.verb) || isCounted(item) || isTrayCheck(item);
}
