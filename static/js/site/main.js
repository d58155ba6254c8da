// Every script of the site. Each listens for the elements that it serves.

import "./taps.js";
import "./account.js";
import "./autosave.js";
import "./buttons.js";
import "./composer.js";
import "./copying.js";
import "./deeds.js";
import "./dialogs.js";
import "./dice-keys.js";
import "./elsewhere.js";
import "./forms.js";
import "./import.js";
import "./key.js";
import "./keys.js";
import "./leaving.js";
import "./own-dice.js";
import "./polling.js";
import "./portrait.js";
import "./print.js";
import "./questions.js";
import "./reads.js";
import "./results.js";
import "./status.js";
import "./times.js";
import "./tray.js";
import "./undo.js";
