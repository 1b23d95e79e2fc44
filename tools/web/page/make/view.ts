/** The view that puts a game in a picture. */

import { count, create, describe, find, offer, offerDownload, onChosen, sentence, showFailure, showImage } from "../dom.js";
import { Failure } from "../failure.js";
import { Loader, source } from "../loader.js";
import { openPicture } from "../open/view.js";
import type { Made } from "../wasm/pokets_web.js";
import { type Game, chosenFolder, droppedFolder } from "./folder.js";

const form = find("#recipe", HTMLFormElement);
const startField = find("#game-start", HTMLElement);
const start = find("#game-start select", HTMLSelectElement);
const removeCover = find("#cover-remove", HTMLButtonElement);
const title = find("#title", HTMLInputElement);
const enlarge = find("#enlarge", HTMLInputElement);
const format = find("#format", HTMLSelectElement);
const progress = find("#making progress", HTMLProgressElement);
const outcome = find("#outcome", HTMLElement);
const failure = find("#make-failure", HTMLElement);
const download = find("#made-download", HTMLAnchorElement);

const surveyor = new Loader();
const maker = new Loader();
let game: Game | undefined;
let cover: File | undefined;
let picture: File | undefined;

/** Takes what was dropped or pasted: a picture is the cover, and anything else the game. */
export async function takeForMaking(file: File, entry?: FileSystemEntry | null): Promise<void> {
  const check = (part: Game): Promise<void> => surveyor.call("checkLimits", part.files);
  if (entry?.isDirectory) await droppedFolder(entry as FileSystemDirectoryEntry, check).then(setGame, fail);
  else if (file.type.startsWith("image/")) setCover(file);
  else await setGame(oneFile(file));
}

function oneFile(file: File): Game {
  return { folder: undefined, files: [source(file)] };
}

function nameOf({ folder, files }: Game): string {
  return folder ?? files[0]?.name ?? "";
}

async function setGame(chosen: Game): Promise<void> {
  game = chosen;
  const bytes = chosen.files.reduce((sum, file) => sum + file.contents.size, 0);
  const size = chosen.folder === undefined ? count(bytes, "byte") : count(chosen.files.length, "file");
  find("#game-name", HTMLElement).textContent = `${nameOf(chosen)}, ${size}`;
  offerStarts([]);
  changed();
  await surveyor.call("candidates", chosen.folder, chosen.files).then(offerStarts, fail);
}

function offerStarts(candidates: string[]): void {
  offer(start, candidates);
  start.prepend(new Option("Choose one", "", true, true));
  startField.hidden = candidates.length === 0;
}

function setCover(file: File | undefined): void {
  cover = file;
  find("#cover-name", HTMLElement).textContent = file?.name ?? "";
  removeCover.hidden = !file;
  changed();
}

function layout(): string {
  return find("[name=layout]:checked", HTMLInputElement).value;
}

/** A picture that no longer matches the form must not be downloaded by mistake. */
function changed(): void {
  maker.cancel();
  showOutcome("unmade");
  find("#enlarge-choice", HTMLElement).hidden = layout() !== "hidden";
  const jpeg = find("#format [value=jpg]", HTMLOptionElement);
  jpeg.disabled = layout() !== "sturdy";
  if (jpeg.disabled && jpeg.selected) format.selectedIndex = 0;
}

function showOutcome(id: "unmade" | "making" | "make-failure" | "made"): void {
  for (const part of outcome.children) part.toggleAttribute("hidden", part.id !== id);
}

function fail(error: unknown): void {
  showFailure(failure, error);
  showOutcome("make-failure");
  outcome.scrollIntoView({ block: "nearest" });
}

async function make(): Promise<void> {
  if (!game) throw new Failure({ cause: "there is no game yet", remedy: "Choose a program, a ZIP or a folder." });
  const name = `${nameOf(game).replace(/(.)\.[^.]*$/, "$1")}.${format.value}`;
  progress.removeAttribute("value");
  showOutcome("making");
  outcome.focus();
  const made = await maker.call("make", game.folder, game.files, cover && source(cover), {
    start: start.value || undefined,
    title: title.value || undefined,
    layout: layout(),
    format: format.value,
    enlarge: enlarge.checked && layout() === "hidden",
  });
  showMade(made, new File([made.bytes], name));
}

function showMade(made: Made, file: File): void {
  picture = file;
  showImage(find("#made-image", HTMLImageElement), file);
  describe(find("#made-facts", HTMLDListElement), [
    ["Picture", `${String(made.width)}×${String(made.height)}, ${count(file.size, "byte")}`],
    ["Holds", count(made.length, "byte")],
    ["CRC32", `${made.crc32} ✓ read back`],
    ["Starts", made.start],
  ]);
  find("#made-warnings", HTMLElement).replaceChildren(...made.warnings.map((text) => create("p", sentence(text))));
  offerDownload(download, file.name, file);
  showOutcome("made");
  if (document.activeElement === outcome) download.focus();
}

maker.onProgress = (share): void => {
  progress.value = share;
};
onChosen(find("#game-file", HTMLInputElement), (file) => void setGame(oneFile(file)));
onChosen(find("#game-folder", HTMLInputElement), (first, all) => void setGame(chosenFolder(first, all)));
onChosen(find("#cover-file", HTMLInputElement), setCover);
removeCover.addEventListener("click", () => {
  setCover(undefined);
  find("#cover-file", HTMLElement).focus();
});
form.addEventListener("input", changed);
form.addEventListener("submit", (event) => {
  event.preventDefault();
  make().catch(fail);
});
find("#made-open", HTMLElement).addEventListener("click", () => {
  if (picture) void openPicture(picture);
});
// A browser may bring the form's last state back after a reload.
addEventListener("pageshow", changed, { once: true });
