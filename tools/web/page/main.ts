/** Starts the page. */

import { listenForFiles } from "./intake.js";
import { showLicences } from "./licences.js";
import { startOwnGame } from "./saved-page.js";
import { followAddress } from "./views.js";

listenForFiles();
showLicences();
addEventListener("popstate", () => void followAddress());
void followAddress().then(startOwnGame);
