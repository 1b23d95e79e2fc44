/** Where the page is one file, its footer holds the licences. The long ones are packed, and download. */

import { packed } from "./assets.js";
import { download } from "./dom.js";

export function showLicences(): void {
  for (const button of document.querySelectorAll<HTMLButtonElement>("#licences button")) {
    button.addEventListener("click", () => {
      download(button.value, packed(button.value) ?? "");
    });
  }
}
