/** The view that opens pictures, and shows what the last ones held. */

import { asset } from "../assets.js";
import { count, find, showFailure, showImage } from "../dom.js";
import { Failure } from "../failure.js";
import { type Files, pictureFile, stem } from "../files.js";
import { Loader, source } from "../loader.js";
import { currentView, retitle, show } from "../views.js";
import type { Source, Unread } from "../wasm/pokets_web.js";
import { keepUnseen, showFound } from "./found.js";
import { type Entry, keep, putAway, readBeside, waiting, whenChosen } from "./kept.js";
import { disksIn, showGames, showRepeats, showSet, showSkipped } from "./pile.js";

/** Files that were brought together, and what they came to. Back and Forward show it again without reading them. */
interface Delivery {
  /** What it is called unless it has a game to show. */
  name: string;
  /** Its one file, if it has no more. */
  file?: Source | undefined;
  games: Entry[];
  shown?: Entry | undefined;
  unread: Unread[];
  failure?: unknown;
  /** Copies of the pictures that open only with a CRC32. */
  locked: Source[];
  isRead: boolean;
}

/** Files that come with one of these are one game: a program, a floppy image or a configuration. */
const PROGRAM = /\.(exe|com|bat|img|ima|vfd|dsk|flp|conf)$/i;

const exhibit = find("#picture .exhibit", HTMLElement);
const image = find("#picture-image", HTMLImageElement);
const title = find("#picture-title", HTMLElement);
const reading = find("#reading", HTMLElement);
const progress = find("#reading progress", HTMLProgressElement);
const failure = find("#picture-failure", HTMLElement);
const checksumForm = find("#checksum", HTMLFormElement);
const checksum = find("#checksum-text", HTMLInputElement);

const loader = new Loader();
loader.prepare();
/** What the view shows. */
let current: Delivery | undefined;
/** Deliveries are read in turn, so that no disk is lost to the one after it. */
let queue: Promise<void> = Promise.resolve();
/** Gives up the one that is being read. */
let stop = (): void => undefined;

/** Opens pictures, or a game as it came. */
export function openFiles(given: Files): Promise<void> {
  const { folder, files } = given;
  return deliver(folder ?? (files.length === 1 ? (files[0]?.name ?? "") : count(files.length, "file")), () => Promise.resolve(given));
}

export function openFromShelf(address: URL): Promise<void> {
  const name = address.pathname.replace(/.*\//, "");
  return deliver(name, async () => ({ folder: undefined, files: [source(pictureFile(await asset(address.href), name))] }));
}

function deliver(name: string, fetch: () => Promise<Files>, crc32?: string): Promise<void> {
  const delivery: Delivery = { name, games: [], unread: [], locked: [], isRead: false };
  if (crc32 === undefined) checksum.value = "";
  // Back shows a set that was put away without filling the view again, and then it counts again too.
  if (currentView() === "picture" && current?.shown) keep(current.shown);
  visit(delivery);
  return (queue = queue.then(async () => {
    try {
      const stopped = new Promise((_, reject) => {
        stop = (): void => {
          loader.cancel();
          reject(new Failure({ cause: "reading was stopped", remedy: "Bring the files again to open them." }));
        };
      });
      await Promise.race([read(delivery, await fetch(), crc32), stopped]);
    } catch (error) {
      delivery.failure = error;
    }
    delivery.isRead = true;
    if (current === delivery) fill(delivery);
  }));
}

async function read(delivery: Delivery, { folder, files }: Files, crc32: string | undefined): Promise<void> {
  const isFolder = folder !== undefined;
  if (files.length === 1) delivery.file = files[0];
  if (crc32 !== undefined) delivery.locked = files;
  if (current === delivery) exhibitFile(delivery.file);
  const program = isFolder || files.length > 1 ? files.find((file) => PROGRAM.test(file.name)) : undefined;
  const game = program && `${folder ?? stem(program.name)}.zip`;
  const [{ shown, unread }, games] = await readBeside(files, (sets) => loader.call("open", files, { sets, isFolder, game, crc32 }));

  // A set that no longer waits would otherwise be nowhere to be found.
  for (const [at, { found, disks, source }] of games.entries()) {
    if (found && disks > 1 && (at !== shown || current !== delivery)) keepUnseen(found, source?.contents);
  }

  const names = unread.filter(({ complaint }) => complaint.way === "crc32").map(({ name }) => name);
  const locked = files.filter((file) => names.some((name) => name === file.name || name.startsWith(`${file.name}/`)));
  delivery.locked = await Promise.all(locked.map(async ({ name, contents }) => ({ name, contents: new Blob([await contents.arrayBuffer()]) })));
  Object.assign(delivery, { games, shown: games[shown ?? -1] });
  if (games.length === 0 && unread.length === 1 && unread[0]) delivery.failure = new Failure(unread[0].complaint);
  else delivery.unread = unread;
}

/** Shows a delivery, as an entry of the browser's history. */
function visit(delivery: Delivery): void {
  current = delivery;
  show("picture", delivery.name, () => {
    visit(delivery);
  });
  fill(delivery);
}

function fill(delivery: Delivery): void {
  const { games, shown, unread, isRead } = delivery;
  for (const part of [failure, find("#found", HTMLElement), find("#set", HTMLElement)]) part.hidden = true;
  reading.hidden = find("#reading-stop", HTMLElement).hidden = isRead;
  progress.removeAttribute("value");
  checksumForm.hidden = !isRead || delivery.locked.length === 0 || shown?.found !== undefined;
  exhibitFile(shown?.source ?? delivery.file);

  const heading = shown?.found?.fileName ?? shown?.name ?? (games.length > 1 ? `${String(games.length)} different games` : delivery.name);
  title.textContent = heading;
  retitle("picture", heading);

  // After a wrong picture, the set that the player was at is one press away.
  const others = isRead && games.length === 0 ? waiting() : games.filter((game) => game !== shown);
  const another = showGames(others, games.length > 0 && !shown ? "Choose the one to open." : "Also here:", (game) => {
    visit(games.includes(game) ? { ...delivery, shown: game } : alone(game));
  });
  const error = shown?.complaint ? new Failure(shown.complaint) : delivery.failure;
  if (error !== undefined) showFailure(failure, error);
  showRepeats(shown);
  let next = checksumForm.hidden ? another : checksum;
  if (shown?.found) next = showFound(shown.found, disksIn(shown), shown.source?.contents);
  else if (shown && shown.missing > 0) next = showSet(shown);
  // A set that was put away counts again once it is shown.
  if (shown) keep(shown);
  showSkipped(unread);
  if (currentView() === "picture") next?.focus({ preventScroll: true });
}

function alone(game: Entry): Delivery {
  game.repeats = [];
  return { name: game.name, games: [game], shown: game, unread: [], locked: [], isRead: true };
}

let exhibited: Source | undefined;

function exhibitFile(file: Source | undefined): void {
  if (file === exhibited) return;
  exhibited = file;
  exhibit.hidden = true;
  // An SVG that is opened in a tab of its own could run a script as this site.
  if (file && file.contents.type !== "image/svg+xml") showImage(image, file.contents);
  else image.removeAttribute("src");
}

// The loader reads some files that a browser cannot show.
image.addEventListener("load", () => {
  exhibit.hidden = false;
});

loader.onProgress = (share): void => {
  progress.value = share;
};

find("#reading-stop button", HTMLElement).addEventListener("click", () => {
  stop();
});

whenChosen((set) => {
  visit(alone(set));
});

checksumForm.addEventListener("submit", (event) => {
  event.preventDefault();
  if (!current) return;
  const files = current.locked;
  void deliver(current.name, () => Promise.resolve({ folder: undefined, files }), checksum.value);
});

find("#set-forget", HTMLElement).addEventListener("click", () => {
  const set = current?.shown;
  if (!current || !set) return;
  putAway(set);
  location.hash = "";
});
