/** Lets the player download a game's saves, load them again, and delete them. */

import { zipSync } from "fflate";

import { ask, count, create, download, find, onChosen, showFailure } from "../dom.js";
import { stem } from "../files.js";
import { Loader, source } from "../loader.js";
import type { Change, Disk } from "../wasm/pokets_web.js";
import type { Wish } from "./saves.js";
import { isLasting, loadChanges } from "./store.js";

const dialog = find("#saves", HTMLDialogElement);
const list = find("#saves-files", HTMLElement);
const failure = find("#saves-failure", HTMLElement);
const downloadButton = find("#saves-download", HTMLButtonElement);
const deleteButton = find("#saves-delete", HTMLButtonElement);

/** src/saves_zip.rs knows the ZIP by this note. */
const NOTE = "Each folder is a DOS drive. To use these saves, play the game, press Saves and choose this ZIP.\r\n";

let shown: { title: string; disk: Disk; changes: Change[]; wish?: Wish } | undefined;

/** Settles when the dialog closes, with what the game should start again for, if anything. */
export async function manageSaves(title: string, disk: Disk): Promise<Wish | undefined> {
  const visit: typeof shown = (shown = { title: stem(title), disk, changes: [] });
  failure.hidden = true;
  visit.changes = await loadChanges(disk.drives.map(({ store }) => store)).catch((error: unknown) => {
    showFailure(failure, error);
    return [];
  });
  const isOwn = ({ path }: Change): boolean => path.startsWith(`${disk.version.key}/`);
  list.replaceChildren(...visit.changes.map((change) => row(change, disk, isOwn(change))));
  find("#saves-about", HTMLElement).textContent = [
    visit.changes.length === 0 ? "This game has saved nothing yet." : "These files are kept in this browser. To start afresh, delete them.",
    visit.changes.every(isOwn) ? "" : "Single programs share drive C:, so its files may be another game's.",
    visit.changes.length === 0 || (await isLasting()) ? "" : "The browser has not promised to keep them, so download any that you would miss.",
  ].join(" ");
  downloadButton.disabled = !visit.changes.some(({ bytes }) => bytes);
  deleteButton.disabled = ticked().length === 0;
  dialog.showModal();
  await new Promise((resolve) => (dialog.onclose = resolve));
  return visit.wish;
}

/** A path in the database, with its drive's letter in the place of its store. */
function onDrive(path: string, { drives }: Disk): string {
  return path.replace(/^[^/]+/, (store) => drives.find((drive) => drive.store === store)?.letter ?? store);
}

function row({ path, bytes }: Change, disk: Disk, checked: boolean): HTMLElement {
  const label = create("label");
  const what = !bytes ? "deleted" : path.endsWith("/") ? "folder" : count(bytes.length, "byte");
  const box = Object.assign(create("input"), { type: "checkbox", value: path, checked });
  label.append(box, create("span", onDrive(path, disk).replace("/", ":/").replaceAll("/", "\\")), create("span", what));
  return label;
}

function ticked(): string[] {
  return [...list.querySelectorAll<HTMLInputElement>(":checked")].map((box) => box.value);
}

async function confirm(wish: Wish, question: string, detail: string, yes: string): Promise<void> {
  if (!shown || !(await ask(question, `${detail} The game then starts again.`, yes, "Cancel"))) return;
  shown.wish = wish;
  dialog.close();
}

async function load(zip: File, title: string, disk: Disk): Promise<void> {
  const loader = new Loader();
  failure.hidden = true;
  const put = await loader.call("readSaves", source(zip), disk.drives).finally(loader.close.bind(loader));
  await confirm({ put }, `Load ${count(put.length, "file")}?`, `They come from “${zip.name}”, and replace any saves of ${title} that have the same names.`, "Load");
}

/** Offers to load a ZIP of saves, if the dialog is open. Says whether it is. */
export function takeSaves(zip: File): boolean {
  if (!shown || !dialog.open) return false;
  load(zip, shown.title, shown.disk).catch((error: unknown) => {
    showFailure(failure, error);
  });
  return true;
}

list.addEventListener("change", () => {
  deleteButton.disabled = ticked().length === 0;
});
downloadButton.addEventListener("click", () => {
  if (!shown) return;
  const { title, disk, changes } = shown;
  const files = changes.flatMap(({ path, bytes }) => (bytes ? [[onDrive(path, disk), bytes] as const] : []));
  const zip = zipSync({ "SAVES.TXT": new TextEncoder().encode(NOTE), ...Object.fromEntries(files) }, { level: 1 });
  download(`${title} saves.zip`, zip);
});
onChosen(find("#saves-load", HTMLInputElement), takeSaves);
deleteButton.addEventListener("click", () => {
  const forget = ticked();
  void confirm({ forget }, `Delete ${count(forget.length, "file")}?`, "This cannot be undone.", "Delete");
});
