/** Takes files from wherever they come: a dialog, a drop, a paste or the shelf. */

import { find, onChosen } from "./dom.js";
import { takeForMaking } from "./make/view.js";
import { openPicture } from "./open/view.js";
import { currentView, mayLeave } from "./views.js";

export function listenForFiles(): void {
  onChosen(find("#picture-file", HTMLInputElement), (file) => void openPicture(file));

  for (const link of document.querySelectorAll<HTMLAnchorElement>(".shelf a")) {
    link.addEventListener("click", (event) => {
      event.preventDefault();
      void openPicture(new URL(link.href));
    });
  }

  document.addEventListener("paste", (event) => {
    const file = event.clipboardData?.files[0];
    if (!file || currentView() === "play") return;
    event.preventDefault();
    if (currentView() === "make") void takeForMaking(file);
    else void openPicture(file);
  });

  document.addEventListener("dragover", (event) => {
    event.preventDefault();
    document.body.classList.add("dragging");
  });
  document.addEventListener("dragleave", (event) => {
    if (!event.relatedTarget) document.body.classList.remove("dragging");
  });
  document.addEventListener("drop", (event) => {
    event.preventDefault();
    document.body.classList.remove("dragging");
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    if (currentView() === "make") void takeForMaking(file, event.dataTransfer.items[0]?.webkitGetAsEntry());
    else void mayLeave().then((may) => (may ? openPicture(file) : undefined));
  });
}
