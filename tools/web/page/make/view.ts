/** The view that puts a game in a picture. */

import { create, find, onChosen, showFailure } from "../dom.js";
import { Failure } from "../failure.js";
import { type Dropped, type Files, chosenFolder, isPicture, list, loose } from "../files.js";
import { Loader, source } from "../loader.js";
import type { Way } from "../wasm/pokets_web.js";
import { chosenGame, setGame } from "./game.js";
import { showMade } from "./made.js";

const ARCHIVE = /\.(zip|dosz|jsdos|im[ag])$/i;

const form = find("#recipe", HTMLFormElement);
const removeCover = find("#cover-remove", HTMLButtonElement);
const enlarge = find("#enlarge", HTMLInputElement);
const link = find("#link", HTMLInputElement);
const layout = find("#layout", HTMLSelectElement);
const size = find("#size", HTMLSelectElement);
const spare = find("#spare", HTMLSelectElement);
const format = find("#format", HTMLSelectElement);
const progress = find("#making progress", HTMLProgressElement);
const outcome = find("#outcome", HTMLElement);
const failure = find("#make-failure", HTMLElement);

/** For each way out of a failure, its button and what that changes in the form. */
const WAYS: Partial<Record<Way, [label: string, change: () => void]>> = {
  disks: [
    "Put it on disks instead",
    (): void => {
      [layout.value, size.value, spare.value] = ["disk", "1280", "1"];
    },
  ],
  file: [
    "Make a picture to send as a file",
    (): void => {
      find("[name=purpose][value=file]", HTMLInputElement).checked = enlarge.checked = true;
      // A GIF would be a third larger than the game.
      format.value = "";
    },
  ],
  enlarge: [
    "Enlarge the cover",
    (): void => {
      enlarge.checked = true;
    },
  ],
};

const maker = new Loader();
let cover: File | undefined;
/** Counts the changes to the form. Work that began before the last one is out of date. */
let edition = 0;

/** Takes what was dropped or pasted as one game. A picture is the cover if it comes alone, or beside a folder or an archive. */
export async function takeForMaking(items: Dropped[]): Promise<void> {
  const picture = items.find((item): item is File => item instanceof File && isPicture(source(item)));
  const rest = items.filter((item) => item !== picture);
  const isCover = picture && rest.length <= 1 && rest.every((item) => !(item instanceof File) || ARCHIVE.test(item.name));
  if (isCover) setCover(picture);
  const game = isCover ? rest : items;
  if (game.length > 0) await list(game).then(takeGame, fail);
}

function takeGame(game: Files): void {
  changed();
  setGame(game).catch(fail);
}

function setCover(file: File | undefined): void {
  cover = file;
  find("#cover-name", HTMLElement).textContent = file?.name ?? "";
  removeCover.hidden = !file;
  changed();
}

function purpose(): string {
  const { value } = find("[name=purpose]:checked", HTMLInputElement);
  return value === "chat" ? layout.value : value;
}

function hasLabel(): boolean {
  return !["file", "dos"].includes(purpose());
}

/** A picture that no longer matches the form must not be downloaded by mistake. */
function changed(): void {
  edition++;
  maker.cancel();
  showOutcome("unmade");
  for (const field of form.querySelectorAll<HTMLElement>("[data-for]")) field.hidden = !field.dataset.for?.split(" ").includes(purpose());
  const jpeg = find("#format [value=jpg]", HTMLOptionElement);
  jpeg.disabled = !hasLabel();
  if (jpeg.disabled && jpeg.selected) format.value = "";
}

function showOutcome(id: "unmade" | "making" | "make-failure" | "made"): void {
  for (const part of outcome.children) part.toggleAttribute("hidden", part.id !== id);
}

function fail(error: unknown): void {
  showFailure(failure, error);
  showOutcome("make-failure");
  if (error instanceof Failure) offerWay(failure, error.way)?.focus();
  if (!form.contains(document.activeElement) || document.activeElement instanceof HTMLButtonElement) outcome.scrollIntoView({ block: "nearest" });
}

function offerWay(box: HTMLElement, way: Way | undefined): HTMLElement | undefined {
  const [label, change] = (way && WAYS[way]) ?? [];
  if (!change) return undefined;
  const button = box.appendChild(create("button", label));
  button.addEventListener("click", () => {
    change();
    form.requestSubmit();
  });
  return button;
}

async function make(): Promise<void> {
  changed();
  const begun = edition;
  progress.removeAttribute("value");
  showOutcome("making");
  outcome.focus();
  const { folder, files, name, settings } = await chosenGame();
  if (edition !== begun) return;
  const made = await maker.call("make", folder, files, cover && source(cover), {
    purpose: purpose(),
    format: format.value || undefined,
    title: find("#title", HTMLInputElement).value,
    link: hasLabel() ? link.value : "",
    enlarge: enlarge.checked && purpose() === "file",
    size: Number(size.value),
    spare: Number(spare.value),
    settings,
  });
  showMade(made, name);
  offerWay(find("#made-warnings", HTMLElement), made.way);
  showOutcome("made");
  // Until the picture has its height, a phone could not scroll to what is below it.
  await find("#made-image", HTMLImageElement).decode().catch(() => undefined);
  if (outcome.contains(document.activeElement)) find("#made-download", HTMLElement).focus();
}

maker.onProgress = (share): void => {
  progress.value = share;
};
onChosen(find("#game-file", HTMLInputElement), (_, all) => {
  takeGame(loose(all));
});
onChosen(find("#game-folder", HTMLInputElement), (first, all) => {
  takeGame(chosenFolder(first, all));
});
onChosen(find("#cover-file", HTMLInputElement), setCover);
removeCover.addEventListener("click", () => {
  setCover(undefined);
  find("#cover-file", HTMLElement).focus();
});
find("#making-cancel", HTMLElement).addEventListener("click", () => {
  changed();
  find("#recipe > .primary", HTMLElement).focus();
});
form.addEventListener("input", changed);
form.addEventListener("submit", (event) => {
  event.preventDefault();
  make().catch(fail);
});
// A browser may bring the form's last state back after a reload.
addEventListener("pageshow", changed, { once: true });
