/** Offers the script with which DOS's DEBUG takes the file out of a classic picture. */

import { create, offerDownload } from "./dom.js";

export function offerDebugScript(box: HTMLDetailsElement, script: string | undefined): void {
  box.hidden = script === undefined;
  if (script === undefined) return;
  const link = create("a", "Download the DEBUG script");
  link.className = "button";
  offerDownload(link, "SCRIPT.TXT", script);
  box.replaceChildren(
    create("summary", "Take it out on DOS, with DEBUG"),
    create("p", "Copy the picture to DOS as GAME.BMP, a BMP of 256 colours, with this script beside it:"),
    create("pre", script),
    link,
    create("p", "Run DEBUG GAME.BMP < SCRIPT.TXT. The file then takes the picture's place, so give it its own name again."),
  );
}
