/** The view that shows what a picture holds. */

import { asset } from "../assets.js";
import { count, describe, find, offerDownload, sentence, showFailure, showImage } from "../dom.js";
import { Failure } from "../failure.js";
import { Loader, source } from "../loader.js";
import { play } from "../play/view.js";
import { savePage } from "../saved-page.js";
import { currentView, retitle, show } from "../views.js";
import type { Found } from "../wasm/pokets_web.js";

const exhibit = find("#picture .exhibit", HTMLElement);
const image = find("#picture-image", HTMLImageElement);
const title = find("#picture-title", HTMLElement);
const reading = find("#reading", HTMLElement);
const failure = find("#picture-failure", HTMLElement);
const checksumForm = find("#checksum", HTMLFormElement);
const checksum = find("#checksum-text", HTMLInputElement);
const details = find("#found", HTMLElement);
const playButton = find("#found-play", HTMLButtonElement);
const pageButton = find("#found-page", HTMLButtonElement);
const download = find("#found-download", HTMLAnchorElement);

const loader = new Loader();
loader.prepare();
/** The last picture asked for. Work on any other is out of date. */
let wanted: File | URL | undefined;
let found: Found | undefined;

export async function openPicture(picture: File | URL, crc32?: string): Promise<void> {
  wanted = picture;
  loader.cancel();
  const name = picture instanceof URL ? picture.pathname.replace(/.*\//, "") : picture.name;
  title.textContent = name;
  for (const part of [failure, checksumForm, details]) part.hidden = true;
  reading.hidden = false;
  if (crc32 === undefined) {
    checksum.value = "";
    exhibit.hidden = true;
  }
  show("picture", name, () => void openPicture(picture, crc32));
  try {
    const file = picture instanceof URL ? new File([await asset(picture.href)], name) : picture;
    if (wanted !== picture) return;
    if (file.type !== "image/svg+xml") showImage(image, file);
    showFound(await loader.call("open", source(file), crc32));
  } catch (error) {
    if (wanted !== picture) return;
    showFailure(failure, error);
    checksumForm.hidden = !(error instanceof Failure && error.wantsCrc32) && crc32 === undefined;
    checksum.focus();
  }
  reading.hidden = true;
}

function showFound(payload: Found): void {
  found = payload;
  const { files, starts, unplayable } = payload.contents;
  title.textContent = payload.fileName;
  retitle("picture", payload.fileName);
  describe(find("#found-facts", HTMLDListElement), [
    ["Size", count(payload.bytes.length, "byte")],
    ["CRC32", `${payload.crc32} ✓ checked`],
    ["Layout", payload.layout ?? "made for DEBUG"],
    ["Starts", files.length > 0 && starts.length === 1 ? starts[0] : undefined],
  ]);

  find("#found-files", HTMLElement).hidden = files.length === 0;
  find("#found-files summary", HTMLElement).textContent = count(files.length, "file");
  describe(
    find("#found-files dl", HTMLDListElement),
    files.map(([path, size]) => [path, size.toLocaleString("en")]),
  );
  find("#found-note", HTMLElement).textContent = unplayable ? `This cannot be played. ${sentence(unplayable.cause)}` : "";
  playButton.hidden = pageButton.hidden = unplayable !== undefined;
  offerDownload(download, payload.fileName, payload.bytes);
  details.hidden = false;
  if (currentView() === "picture") (unplayable ? download : playButton).focus();
}

// The loader reads some files that a browser cannot show.
image.addEventListener("load", () => {
  exhibit.hidden = false;
});

checksumForm.addEventListener("submit", (event) => {
  event.preventDefault();
  if (wanted) void openPicture(wanted, checksum.value);
});

playButton.addEventListener("click", () => {
  if (found) void play({ title: found.fileName, name: found.name, bytes: found.bytes });
});

pageButton.addEventListener("click", () => {
  if (!found) return;
  failure.hidden = true;
  savePage({ title: found.fileName, name: found.name, bytes: found.bytes }).catch((error: unknown) => {
    showFailure(failure, error);
  });
});
