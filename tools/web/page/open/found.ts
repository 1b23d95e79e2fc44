/** A game that has been opened: what it is, and what can be done with it. */

import { offerDebugScript } from "../debug-script.js";
import { count, describe, find, offerDownload, sentence, showFailure, showKeeping } from "../dom.js";
import { keepGame } from "../my-games/view.js";
import { type Game, play } from "../play/view.js";
import { savePage } from "../saved-page.js";
import type { Found } from "../wasm/pokets_web.js";

/** The most milliseconds between two presses that are meant as one. */
const DOUBLE_PRESS = 600;

const playButton = find("#found-play", HTMLButtonElement);
const pageButton = find("#found-page", HTMLButtonElement);
const download = find("#found-download", HTMLAnchorElement);

let game: Game | undefined;
/** Back must not put a game that was removed on the shelf again. */
const seen = new WeakSet<Found>();

const gameIn = ({ fileName, name, bytes }: Found): Game => ({ title: fileName, name, bytes });

/** Puts a game that is not shown on the shelf. If that fails, it is tried again when the game is shown. */
export function keepUnseen(found: Found, picture: Blob | undefined): void {
  if (!found.playable.unplayable) keepGame(gameIn(found), picture).catch(() => undefined);
}

/** `picture` is the file that it came in. Returns the control that the player is likeliest to want. */
export function showFound(found: Found, disks: string | undefined, picture: Blob | undefined): HTMLElement {
  const { files, start, unplayable } = found.playable;
  game = gameIn(found);
  describe(find("#found-facts", HTMLDListElement), [
    ["Size", count(found.bytes.length, "byte")],
    ["CRC32", found.layout && `${found.crc32} ✓ checked`],
    ["Layout", found.layout],
    ["Disks read", disks],
    ["Starts", files.length > 0 ? start : undefined],
  ]);

  find("#found-files", HTMLElement).hidden = files.length === 0;
  find("#found-files summary", HTMLElement).textContent = count(files.length, "file");
  describe(
    find("#found-files dl", HTMLDListElement),
    files.map(([path, size]) => [path, size.toLocaleString("en")]),
  );
  const why = unplayable && `This cannot be played. ${sentence(unplayable.cause)} ${unplayable.remedy ?? ""}`;
  find("#found-note", HTMLElement).textContent = why ?? "";
  playButton.hidden = pageButton.hidden = unplayable !== undefined;
  offerDownload(download, found.fileName, found.bytes);
  offerDebugScript(find("#found-debug", HTMLDetailsElement), found.debugScript);
  const kept = find("#found-kept", HTMLElement);
  if (unplayable || seen.has(found)) kept.replaceChildren();
  else showKeeping(kept, keepGame(game, picture), "It is kept in My games, on the first screen.");
  seen.add(found);
  find("#found", HTMLElement).hidden = false;
  return unplayable ? download : playButton;
}

playButton.addEventListener("click", () => {
  if (game) void play(game);
});

pageButton.addEventListener("click", () => {
  const failure = find("#picture-failure", HTMLElement);
  failure.hidden = true;
  const working = find("#found-saving", HTMLElement);
  if (!game || !working.hidden) return;
  working.hidden = false;
  // The second press of two can come after a quick save is over.
  const rest = new Promise((resolve) => setTimeout(resolve, DOUBLE_PRESS));
  void Promise.all([rest, savePage(game).catch(showFailure.bind(undefined, failure))]).then(() => (working.hidden = true));
});
