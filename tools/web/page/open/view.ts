/** The view that opens pictures, and shows what they hold. */

import { asset } from "../assets.js";
import { count, find, showFailure, showImage } from "../dom.js";
import { Failure } from "../failure.js";
import { type Files, pictureFile, stem } from "../files.js";
import { Loader, source } from "../loader.js";
import { currentView, retitle, show } from "../views.js";
import type { Opened, Source } from "../wasm/pokets_web.js";
import { showFound } from "./found.js";
import { disksIn, showGames, showSet, showSkipped } from "./pile.js";

/** Files that are opened together. */
interface Batch {
  /** What it is called until it has been read. */
  name: string;
  /** The library keeps what it has read under this number. */
  id: number;
  files: Source[];
  /** Gives the files, if they are not here yet. */
  fetch?: () => Promise<File>;
  choice?: number;
  crc32?: string;
}

const PROGRAM = /\.(exe|com|bat)$/i;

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
let batches = 0;
/** The last batch asked for. Work on any other is out of date. */
let wanted: Batch | undefined;
/** The last batch that showed a set in need of more disks. The next files join it. */
let waiting: Batch | undefined;
/** The reading that is going on, or was last done. */
let work: Promise<void> = Promise.resolve();

/** Opens pictures, or a game as it came. */
export async function openFiles({ folder, files }: Files): Promise<void> {
  const name = folder ?? (files.length === 1 ? (files[0]?.name ?? "") : count(files.length, "file"));
  const program = files.find((file) => PROGRAM.test(file.name));
  if (program && (folder !== undefined || files.length > 1)) {
    const fetch = async (): Promise<File> => new File([await loader.call("zip", files)], `${folder ?? stem(program.name)}.zip`);
    return openAnew({ name, files: [], fetch });
  }
  // A disk that is dropped while the one before it is being read must not replace it.
  if (currentView() === "picture") while (!reading.hidden) await work;
  const onShow = currentView() === "picture" && !find("#set", HTMLElement).hidden;
  if (onShow) waiting = wanted;
  if (!waiting) return openAnew({ name, files });
  // The library spares reading a batch again only if no other has come since.
  return open({ ...waiting, id: waiting === wanted ? waiting.id : ++batches, files: [...waiting.files, ...files] });
}

export function openFromShelf(address: URL): Promise<void> {
  const name = address.pathname.replace(/.*\//, "");
  return openAnew({ name, files: [], fetch: async () => pictureFile(await asset(address.href), name) });
}

/** Opens these files with no others, even if a set is waiting for disks. */
export function openAnew(batch: Omit<Batch, "id">): Promise<void> {
  if (batch.crc32 === undefined) {
    checksum.value = "";
    exhibit.hidden = true;
  }
  for (const part of ["#set", "#games"]) find(part, HTMLElement).hidden = true;
  showSkipped([]);
  title.textContent = batch.name;
  return open({ ...batch, id: ++batches });
}

function open(batch: Batch): Promise<void> {
  wanted = batch;
  loader.cancel();
  for (const part of [failure, checksumForm, find("#found", HTMLElement)]) part.hidden = true;
  find("#reading span", HTMLElement).textContent = batch.files.length > 1 ? "Reading the pictures…" : "Reading the picture…";
  progress.removeAttribute("value");
  reading.hidden = false;
  show("picture", title.textContent, () => void openAnew(batch));
  return (work = read(batch));
}

async function read(batch: Batch): Promise<void> {
  try {
    if (batch.fetch && batch.files.length === 0) batch.files = [source(await batch.fetch())];
    if (wanted !== batch) return;
    if (batch.files.length === 1) exhibitFile(batch.files[0]);
    const { id, choice, crc32 } = batch;
    showOpened(batch, await loader.call("open", batch.files, { id, choice, crc32 }));
  } catch (error) {
    if (wanted !== batch) return;
    showFailure(failure, error);
    checksumForm.hidden = !(error instanceof Failure && error.way === "crc32");
    checksum.focus();
  }
  reading.hidden = true;
}

function showOpened(batch: Batch, opened: Opened): void {
  const { games, shown, found, unread } = opened;
  if (games.length === 0 && unread.length <= 1) throw new Failure(unread[0]?.complaint ?? { cause: "this folder is empty" });
  const game = shown === undefined ? undefined : games[shown];
  const heading = found?.fileName ?? game?.name ?? (games.length > 0 ? `${String(games.length)} different games` : batch.name);
  title.textContent = heading;
  retitle("picture", heading);
  if (batch.files.length > 1) exhibitFile(game && batch.files[game.file]);

  if (game && !found) waiting = batch;
  else if (game && game.disks > 1 && batch.files[0] === waiting?.files[0]) waiting = undefined;
  find("#set", HTMLElement).hidden = true;
  checksumForm.hidden = found !== undefined || !unread.some(({ complaint }) => complaint.way === "crc32");
  const names = batch.files.map(({ name }) => name);
  const another = showGames(opened, names, (choice) => void open({ ...batch, choice }));
  const next = game ? (found ? showFound(found, disksIn(game)) : showSet(game)) : another;
  showSkipped(unread);
  if (currentView() === "picture") next?.focus({ preventScroll: true });
}

function exhibitFile(file: Source | undefined): void {
  // An SVG that is opened in a tab of its own could run a script as this site.
  if (file && file.contents.type !== "image/svg+xml") showImage(image, file.contents);
  else exhibit.hidden = true;
}

// The loader reads some files that a browser cannot show.
for (const type of ["load", "error"]) {
  image.addEventListener(type, () => {
    exhibit.hidden = type === "error";
  });
}

loader.onProgress = (share): void => {
  progress.value = share;
};

checksumForm.addEventListener("submit", (event) => {
  event.preventDefault();
  if (wanted) void openAnew({ ...wanted, crc32: checksum.value });
});

find("#set-forget", HTMLElement).addEventListener("click", () => {
  waiting = undefined;
  location.hash = "";
});
