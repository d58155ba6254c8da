// Every script of the site. Each listens for the elements that it serves.

import "./taps.js";
// Early, so that its request is on its way while the others work.
import "./previews.js";
import "./account.js";
import "./autosave.js";
import "./buttons.js";
import "./composer.js";
import "./copying.js";
import "./deeds.js";
import "./dialogs.js";
import "./dice-keys.js";
import "./elsewhere.js";
import "./fight.js";
import "./forms.js";
import "./growing.js";
import "./import.js";
import "./key.js";
import "./keys.js";
import "./leaving.js";
import "./own-dice.js";
import "./party.js";
import "./polling.js";
import "./portrait.js";
import "./print.js";
import "./questions.js";
import "./reads.js";
import "./results.js";
import "./status.js";
import "./tables.js";
import "./times.js";
import "./tray.js";
import "./undo.js";
