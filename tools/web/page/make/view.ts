/** The view that puts a game in a picture. */

import { create, find, onChosen, showFailure } from "../dom.js";
import { Failure } from "../failure.js";
import { type Dropped, type Files, chosenFolder, isPicture, list, loose } from "../files.js";
import { Loader, source } from "../loader.js";
import { whenScreenIsTaken } from "../play/options.js";
import { play } from "../play/view.js";
import { currentView } from "../views.js";
import type { Way } from "../wasm/pokets_web.js";
import { publicAddress } from "./address.js";
import { chosenGame, hasGame, leaveOutCover, setGame } from "./game.js";
import { showMade } from "./made.js";

const ARCHIVE = /\.(zip|dosz|jsdos|im[ag])$/i;
/** Any other picture may be one that a DOS game reads. */
const DOS_ART = /\.(gif|bmp|pcx|tga|ico)$/i;
/** For any other purpose, the library chooses. */
const LAYOUTS: Partial<Record<string, string>> = { sturdy: "sturdy", disk: "disk", dos: "classic" };

const form = find("#recipe", HTMLFormElement);
const removeCover = find("#cover-remove", HTMLButtonElement);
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
      find("[name=purpose][value=file]", HTMLInputElement).checked = true;
      // A GIF would be a third larger than the game.
      format.value = "";
    },
  ],
};

const maker = new Loader();
const packer = new Loader();
let cover: File | undefined;
/** Counts the changes to the form. Work that began before the last one is out of date. */
let edition = 0;
/** Whether the game came with a screen, and its maker has not tried or chosen one since. */
let cameWithScreen = false;

/** Takes what came together as one game. A photo is the cover, and so is any picture that is alone or beside a folder or an archive. */
export async function takeForMaking(items: Dropped[]): Promise<void> {
  const pictures = items.filter((item): item is File => item instanceof File && isPicture(source(item)));
  const rest = items.filter((item) => item !== pictures[0]);
  const isApart = rest.length <= 1 && rest.every((item) => !(item instanceof File) || ARCHIVE.test(item.name));
  const picture = isApart ? pictures[0] : pictures.find(({ name }) => !DOS_ART.test(name));
  if (picture) setCover(picture);
  const game = items.filter((item) => item !== picture);
  if (game.length > 0) await list(game).then(takeGame, fail);
}

function takeGame(game: Files): void {
  cameWithScreen = false;
  changed();
  setGame(game).catch(fail);
}

function setCover(file: File | undefined): void {
  cover = file;
  leaveOutCover(file);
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

function hasDisks(): boolean {
  return ["chat", "disk"].includes(purpose());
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
  const { folder, files, name, settings, coverPath } = await chosenGame();
  if (edition !== begun) return;
  const made = await maker.call("make", folder, files, cover && source(cover), {
    forChat: hasLabel(),
    layout: LAYOUTS[purpose()],
    extension: format.value || (purpose() === "file" ? "png" : undefined),
    size: hasDisks() ? Number(size.value) : undefined,
    // One picture warns that it has no spare, which matters only to one who asked for more.
    spare: hasDisks() && spare.value !== "1" ? Number(spare.value) : undefined,
    title: find("#title", HTMLInputElement).value,
    link: hasLabel() ? link.value : "",
    settings,
    coverPath,
  });
  const sender = showMade(made, name);
  offerWay(find("#made-warnings", HTMLElement), made.way);
  showOutcome("made");
  // Until the picture has its height, a phone could not scroll to what is below it.
  await find("#made-image", HTMLImageElement).decode().catch(() => undefined);
  if (outcome.contains(document.activeElement)) sender.focus();
}

/** Plays what the picture would hold. A program that was chosen here beats one that the maker once chose as a player. */
async function tryIt(): Promise<void> {
  const { folder, files, name: title, settings, coverPath } = await chosenGame();
  const { start, ...program } = await packer.call("trial", folder, files, { settings, coverPath });
  packer.close();
  cameWithScreen = false;
  if (currentView() === "make") await play({ title, ...program }, { start, isTrial: true });
}

find("#game-trial button", HTMLElement).addEventListener("click", () => {
  tryIt().catch(fail);
});
whenScreenIsTaken((screen, { name, title, bytes }) => {
  if (!hasGame() || cameWithScreen) {
    takeGame(loose([new File([bytes], name || title)]));
    cameWithScreen = true;
  }
  setCover(new File([screen], "the game's screen.png", { type: screen.type }));
});
link.defaultValue = publicAddress() ?? "";
maker.onProgress = (share): void => {
  progress.value = share;
};
onChosen(find("#game-file", HTMLInputElement), (_, all) => {
  // One file is what the picture is to hold, even if it is a picture itself.
  if (all.length === 1) takeGame(loose(all));
  else void takeForMaking(all);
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
