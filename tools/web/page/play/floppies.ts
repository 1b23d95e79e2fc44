/** The button that changes the disk of a game that has several floppies. */

import { create, find } from "../dom.js";
import { focusGame } from "./controls.js";

/** Shows it until `off` fires. The first of the `disks` is in the drive. */
export function offerFloppies(disks: string[], insert: (disk: string) => void, off: AbortSignal): void {
  if (disks.length < 2 || off.aborted) return;
  let inserted = 0;
  const label = (): string => `Disk ${String(inserted + 1)} of ${String(disks.length)}`;
  const button = create("button", label());
  button.title = "Insert the next floppy";
  button.addEventListener("click", () => {
    inserted = (inserted + 1) % disks.length;
    insert(disks[inserted] ?? "");
    button.textContent = label();
    focusGame();
  });
  find("#play-saves", HTMLElement).after(button);
  off.addEventListener("abort", button.remove.bind(button));
}
