/** Lets the player download a game's saves, load them again, and delete them. */

import { ask, count, create, download, enumerate, find, onChosen, showDialog, showFailure } from "../dom.js";
import { Failure } from "../failure.js";
import type { Change, EmulatorDisk, Program } from "../wasm/pokets_web.js";
import { type Loadable, REMEDY, dosPath, readZip, writeZip } from "./saves-zip.js";
import type { Saves, Wish } from "./saves.js";
import { type Undo, isLasting, loadUndo } from "./store.js";

/** The game whose saves these are. */
export interface Owner {
  game: Program & { title: string };
  saves: Saves;
  /** Holds it still for `action`, which begins when `saves` is up to date. */
  hold(action: () => Promise<void>): Promise<void>;
  restart(edit: Wish["edit"]): Promise<void>;
}

/** One showing of the dialog. */
interface Visit extends Owner {
  changes: Change[];
  undo?: Undo | undefined;
  edit?: Wish["edit"];
}

const dialog = find("#saves", HTMLDialogElement);
const list = find("#saves-files", HTMLElement);
const failure = find("#saves-failure", HTMLElement);
const downloadButton = find("#saves-download", HTMLButtonElement);
const undoButton = find("#saves-undo", HTMLButtonElement);
const deleteButton = find("#saves-delete", HTMLButtonElement);

let owner: Owner | undefined;
/** From the press that opens the dialog until it has closed. */
let visit: Visit | undefined;

export function setOwner(next: Owner | undefined): void {
  owner = next;
  visit = undefined;
  dialog.close();
}

/** Shows the dialog, and does `first` in it. */
export async function openSaves(first?: () => Promise<void>): Promise<void> {
  if (!owner || visit) return dialog.open ? first?.() : undefined;
  const thisVisit: Visit = (visit = { ...owner, changes: [] });
  await thisVisit.hold(async () => {
    await fill(thisVisit);
    if (visit === thisVisit) await Promise.all([showDialog(dialog), first?.()]);
  });
  if (visit !== thisVisit) return;
  visit = undefined;
  if (thisVisit.edit) await thisVisit.restart(thisVisit.edit);
}

async function fill(visit: Visit): Promise<void> {
  const { disk } = visit.saves;
  const { changes, kept } = await visit.saves.current();
  visit.changes = changes;
  visit.undo = await loadUndo(disk.version).catch(() => undefined);
  list.replaceChildren(...changes.map((change) => row(change, disk)));
  find("#saves-about", HTMLElement).textContent = about(changes, kept, await isLasting());
  failure.hidden = true;
  downloadButton.disabled = !changes.some(({ bytes }) => bytes);
  undoButton.hidden = !visit.undo;
  deleteButton.disabled = ticked().length === 0;
}

function about(changes: Change[], kept: boolean, lasting: boolean): string {
  if (changes.length === 0) return "This game has saved nothing yet.";
  if (!kept) return "The browser has not stored the latest of these files. Download them before you stop the game.";
  const warning = lasting ? "" : " The browser has not promised to keep them, so download any that you would miss.";
  return `These files are kept in this browser. To start afresh, delete them.${warning}`;
}

function row({ path, bytes }: Change, disk: EmulatorDisk): HTMLElement {
  const label = create("label");
  const what = !bytes ? "deleted" : path.endsWith("/") ? "folder" : count(bytes.length, "byte");
  const box = Object.assign(create("input"), { type: "checkbox", value: path, checked: true });
  label.append(box, create("span", dosPath(path, disk)), create("span", what));
  return label;
}

function ticked(): string[] {
  return [...list.querySelectorAll<HTMLInputElement>(":checked")].map((box) => box.value);
}

async function confirm(edit: Wish["edit"], question: string, details: (string | undefined)[], yes: string): Promise<void> {
  const asked = visit;
  if (!asked || !(await ask(question, [...details, "The game then starts again."].filter(Boolean).join(" "), yes, "Cancel"))) return;
  asked.edit = edit;
  dialog.close();
}

/** A sentence that names the files among `paths`, if there are any. */
function naming(verb: string, paths: string[], disk: EmulatorDisk): string | undefined {
  const files = paths.filter((path) => !path.endsWith("/")).map((path) => dosPath(path, disk));
  return files.length > 0 ? `This ${verb} ${enumerate(files, 20)}.` : undefined;
}

async function offerLoad(zip: File, read: Loadable | Failure): Promise<void> {
  if (!visit) return;
  failure.hidden = true;
  if (read instanceof Failure) {
    showFailure(failure, read);
    return;
  }
  const { disk } = visit.saves;
  // A save may also take the place of a file that the game came with.
  const there = new Set([...(disk.boot?.files ?? []), ...visit.changes].flatMap(({ path, bytes }) => (bytes ? path : [])));
  const paths = read.changes.map(({ path }) => path).filter((path) => !path.endsWith("/"));
  const [replaced, added] = [paths.filter((path) => there.has(path)), paths.filter((path) => !there.has(path))];
  const details = [read.doubt, naming("replaces", replaced, disk), naming("adds", added, disk), "You can undo it."];
  await confirm({ put: read.changes, forget: [], loads: zip.name }, `Load ${count(paths.length, "file")} from “${zip.name}”?`, details, "Load");
}

export async function offerUndo(): Promise<void> {
  if (!visit?.undo) return;
  const { zip, put, forget } = visit.undo;
  const { disk } = visit.saves;
  const details = [naming("brings back the earlier", put.map(({ path }) => path), disk), naming("takes away the loaded", forget, disk)];
  await confirm({ put, forget }, `Undo the load of “${zip}”?`, details, "Undo the load");
}

/** Offers to load `zip`, if it is a ZIP of saves and a game is there to take it. The dialog takes any file. Says whether it was taken. */
export async function takeSaves(zip: File): Promise<boolean> {
  const taker = owner;
  const isMeant = dialog.open;
  if (!taker || !(isMeant || /\.zip$/i.test(zip.name))) return false;
  const read = await readZip(zip, taker.game, taker.saves.disk).catch((error: unknown) => (isMeant ? (error as Failure) : undefined));
  if (!read && !isMeant) return false;
  if (owner === taker) await openSaves(() => offerLoad(zip, read ?? new Failure({ cause: "this file is not a ZIP of saves", remedy: REMEDY })));
  return true;
}

list.addEventListener("change", () => {
  deleteButton.disabled = ticked().length === 0;
});
downloadButton.addEventListener("click", () => {
  const zip = visit && writeZip(visit.game, visit.saves.disk, visit.changes);
  if (zip) download(zip.name, zip);
});
onChosen(find("#saves-load", HTMLInputElement), (zip) => void takeSaves(zip));
undoButton.addEventListener("click", () => void offerUndo());
deleteButton.addEventListener("click", () => {
  const forget = ticked();
  void confirm({ put: [], forget }, `Delete ${count(forget.length, "file")}?`, ["This cannot be undone."], "Delete");
});
