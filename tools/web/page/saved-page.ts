/** One HTML file that starts one game. It is pokets.html, with the game in the place of the shelf. */

import { gzipSync, strFromU8 } from "fflate";

import { asset, isOneFile, packed } from "./assets.js";
import { download, find } from "./dom.js";
import { type Game, play } from "./play/view.js";

const PATH = "game";

/** pokets.html cannot fetch itself, so it keeps a copy from before it was used. */
const ownCopy = isOneFile && (document.cloneNode(true) as Document);

async function blankPage(): Promise<Document> {
  if (ownCopy) return ownCopy.cloneNode(true) as Document;
  return new DOMParser().parseFromString(await (await asset("pokets.html")).text(), "text/html");
}

/** The game's names go in through the DOM, so the browser itself escapes them. */
export async function savePage({ title, name, bytes }: Game): Promise<void> {
  const page = await blankPage();
  // The on-screen keys are built anew at each start.
  const unwanted = `#pad > *, .shelf li, script[data-path^="games/"], script[data-path="${PATH}"]`;
  for (const part of page.querySelectorAll(unwanted)) part.remove();
  page.title = title;
  const block = page.createElement("script");
  block.type = "application/gzip";
  Object.assign(block.dataset, { path: PATH, title, name });
  block.text = btoa(strFromU8(gzipSync(bytes, { level: 1 }), true));
  page.querySelector("script[data-path]")?.before(block);
  // eslint-disable-next-line no-restricted-properties -- This writes markup, and parses none.
  download(`${title.replace(/\.(exe|com|bat|zip|dosz|jsdos|img)$/i, "")}.html`, `<!doctype html>\n${page.documentElement.outerHTML}`);
}

/** Starts the game that this page was saved with, if any. Stop then leads to a first screen for it alone. */
export async function startOwnGame(): Promise<void> {
  const bytes = packed(PATH);
  if (!bytes) return;
  const { title = "", name = "" } = find(`script[data-path="${PATH}"]`, HTMLElement).dataset;
  const start = (): Promise<void> => play({ title, name, bytes });
  document.body.classList.add("own-game");
  find("#home h1", HTMLElement).textContent = title;
  find("#home .lead", HTMLElement).textContent = "This file holds a DOS game, and all that is needed to play it.";
  find("#own-game", HTMLElement).hidden = false;
  find("#own-game button", HTMLElement).addEventListener("click", () => void start());
  await start();
}
