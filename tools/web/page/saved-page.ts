/** One HTML file that starts one game. It is pokets.html, with the game in the place of the shelf. */

import { gzipSync, strFromU8 } from "fflate";

import { asset, isOneFile, packed } from "./assets.js";
import { download, find } from "./dom.js";
import { Failure } from "./failure.js";
import { about } from "./play/about.js";
import { type Game, play } from "./play/view.js";

const PATH = "game";

/** pokets.html cannot fetch itself, so it keeps a copy from before it was used. */
const ownCopy = isOneFile && (document.cloneNode(true) as Document);

async function blankPage(): Promise<Document> {
  if (ownCopy) return ownCopy.cloneNode(true) as Document;
  const page = new DOMParser().parseFromString(await (await asset("pokets.html")).text(), "text/html");
  // Some hosts answer for a missing file with their first page, and a hotel's network answers with its own.
  if (page.querySelector('script[data-path="loader.wasm"]')) return page;
  const remedy = "Try again later. Whoever publishes this site must copy pokets.html with the rest.";
  throw new Failure({ cause: "this site's host answered with another page in the place of pokets.html", remedy });
}

/** The game's names go in through the DOM, so the browser itself escapes them. */
export async function savePage(game: Game): Promise<void> {
  const [page, { title, chosen }] = await Promise.all([blankPage(), about(game)]);
  const { name, bytes } = game;
  // The on-screen keys are built anew at each start.
  const unwanted = `#pad > *, .shelf li, script[data-path^="games/"], script[data-path="${PATH}"]`;
  for (const part of page.querySelectorAll(unwanted)) part.remove();
  page.title = title;
  const block = page.createElement("script");
  block.type = "application/gzip";
  Object.assign(block.dataset, { path: PATH, title, name, file: game.title }, chosen !== undefined && { start: chosen });
  block.text = btoa(strFromU8(gzipSync(bytes, { level: 1 }), true));
  page.querySelector("script[data-path]")?.before(block);
  // eslint-disable-next-line no-restricted-properties -- This writes markup, and parses none.
  download(`${title}.html`, `<!doctype html>\n${page.documentElement.outerHTML}`);
}

/** Starts the game that this page was saved with, if any. Stop then leads to a first screen for it alone. */
export async function startOwnGame(): Promise<void> {
  const bytes = packed(PATH);
  if (!bytes) return;
  const { title = "", name = "", file = title, start: chosen } = find(`script[data-path="${PATH}"]`, HTMLElement).dataset;
  const game = { title: file, heading: title, name, bytes };
  // The sender's choice of program stands until this player makes their own.
  const start = async (): Promise<void> => play(game, { start: chosen && !(await about(game)).isKnown ? chosen : undefined });
  document.body.classList.add("own-game");
  find("#home h1", HTMLElement).textContent = title;
  find("#home .lead", HTMLElement).textContent = "This file holds a DOS game, and all that is needed to play it.";
  find("#own-game", HTMLElement).hidden = false;
  find("#own-game button", HTMLElement).addEventListener("click", () => void start());
  await start();
}
