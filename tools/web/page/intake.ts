/** Takes files from wherever they come: a dialog, a drop, a paste or the shelf. */

import { find, onChosen, showFailure } from "./dom.js";
import { Failure } from "./failure.js";
import { type Dropped, dropped, list, loose } from "./files.js";
import { takeForMaking } from "./make/view.js";
import { openFiles, openFromShelf } from "./open/view.js";
import { takeSaves } from "./play/saves-dialog.js";
import { currentView, mayLeave } from "./views.js";

const shelf = [...document.querySelectorAll<HTMLAnchorElement>(".shelf a")];
const refusal = find("#refusal", HTMLElement);

export function listenForFiles(): void {
  for (const input of document.querySelectorAll<HTMLInputElement>("#picture-file, #more-disks")) {
    onChosen(input, (_, files) => {
      refusal.hidden = true;
      void openFiles(loose(files));
    });
  }
  for (const link of shelf) {
    link.addEventListener("click", (event) => {
      event.preventDefault();
      void openFromShelf(new URL(link.href));
    });
  }

  document.addEventListener("paste", (event) => {
    if (event.clipboardData && currentView() !== "play") take(event, event.clipboardData);
  });
  document.addEventListener("dragover", (event) => {
    if (event.dataTransfer && isForField(event, event.dataTransfer)) return;
    event.preventDefault();
    document.body.classList.add("dragging");
  });
  for (const type of ["dragleave", "dragend"] as const) {
    document.addEventListener(type, (event) => {
      if (!event.relatedTarget) document.body.classList.remove("dragging");
    });
  }
  document.addEventListener("drop", (event) => {
    document.body.classList.remove("dragging");
    if (event.dataTransfer) take(event, event.dataTransfer);
  });

  const dismiss = (): void => {
    refusal.hidden = true;
  };
  document.addEventListener("click", dismiss);
  addEventListener("popstate", dismiss);
}

/** Text that is dropped or pasted on a field is the field's. */
function isForField({ target }: Event, transfer: DataTransfer): boolean {
  return target instanceof HTMLInputElement && target.type === "text" && !transfer.types.includes("Files");
}

function take(event: Event, transfer: DataTransfer): void {
  if (isForField(event, transfer)) return;
  event.preventDefault();
  refusal.hidden = true;
  const text = (transfer.getData("text/uri-list") || transfer.getData("text/plain")).trim();
  const fromShelf = shelf.find((link) => link.href === text);
  const taking = fromShelf ? openFromShelf(new URL(fromShelf.href)) : takeFiles(dropped(transfer), text);
  taking.catch(refuse);
}

/** Opens what came from the system's share sheet. */
export function takeShared(files: Promise<File[]>): Promise<void> {
  return files.then((files) => openFiles(loose(files)), refuse);
}

function refuse(error: unknown): void {
  showFailure(find("#refusal div", HTMLElement), error);
  refusal.hidden = false;
}

async function takeFiles(items: Dropped[], text: string): Promise<void> {
  if (items.length === 0) {
    const isLink = /^[a-z][\w+.-]*:\S+$/i.test(text);
    throw new Failure({
      cause: isLink ? "that is a link, and this page fetches nothing from other sites" : "that is not a file",
      remedy: "Save the picture first, or copy the picture itself, and then bring it here.",
    });
  }
  if (items[0] instanceof File && (await takeSaves(items[0]))) return;
  if (currentView() === "make") await takeForMaking(items);
  else if (await mayLeave()) await openFiles(await list(items));
}
