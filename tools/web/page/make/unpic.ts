/** Offers UNPIC.EXE, which takes the file out of a picture on DOS itself. */

import { asset } from "../assets.js";
import { download, find, showFailure } from "../dom.js";
import type { Made } from "../wasm/pokets_web.js";

const NAME = "UNPIC.EXE";
const failure = find("#made-unpic .failure", HTMLElement);

export function offerUnpic({ layout, extension }: Made): void {
  find("#made-unpic", HTMLElement).hidden = layout !== "classic" || !["gif", "bmp"].includes(extension);
  for (const name of document.querySelectorAll("#made-unpic .picture-name")) name.textContent = `GAME.${extension.toUpperCase()}`;
  failure.hidden = true;
}

find("#made-unpic button", HTMLElement).addEventListener("click", () => {
  failure.hidden = true;
  asset(NAME).then(
    (exe) => { download(NAME, exe); },
    (error: unknown) => { showFailure(failure, error); },
  );
});
