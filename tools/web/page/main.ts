/** Starts the page. */

import { keepForOffline } from "./installed/offline.js";
import { sharedFiles } from "./installed/shared.js";
import { listenForFiles, takeShared } from "./intake.js";
import { showLicences } from "./licences.js";
import { showMyGames } from "./my-games/view.js";
import { startOwnGame } from "./saved-page.js";
import { followAddress } from "./views.js";

const shared = sharedFiles();
keepForOffline(shared !== undefined);
listenForFiles();
showLicences();
showMyGames();
addEventListener("popstate", () => void followAddress());
void followAddress().then(() => (shared ? takeShared(shared) : startOwnGame()));
