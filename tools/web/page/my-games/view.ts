/** My games: what has been opened stays on the first screen, and plays with one tap. */

import { notKept } from "../database.js";
import { ask, create, find, showFailure } from "../dom.js";
import { Failure } from "../failure.js";
import { forgetWholeSets } from "../open/kept.js";
import { about } from "../play/about.js";
import { forgetPreferences } from "../play/preferences.js";
import { claim, forgetSaves, hasSaves } from "../play/store.js";
import { type Game, play, whenPlayed } from "../play/view.js";
import type { Bytes } from "../wasm/pokets_web.js";
import { type Kept, forgetGame, loadFiles, loadGames, storeGame } from "./store.js";

/** The width of a game's picture on the shelf, in pixels. */
const THUMBNAIL = 360;

const home = find("#home", HTMLElement);
const list = find("#my-games ul", HTMLElement);
const failure = find("#my-games .failure", HTMLElement);

/** Nothing, if the browser cannot show such a picture. */
async function thumbnail(picture: Blob): Promise<Bytes | undefined> {
  const small = await createImageBitmap(picture, { resizeWidth: THUMBNAIL, resizeQuality: "high" }).catch(() => undefined);
  if (!small) return undefined;
  const canvas = Object.assign(create("canvas"), { width: small.width, height: small.height });
  canvas.getContext("2d")?.drawImage(small, 0, 0);
  const jpeg = await new Promise<Blob | null>((resolve) => {
    canvas.toBlob(resolve, "image/jpeg", 0.8);
  });
  return jpeg ? new Uint8Array(await jpeg.arrayBuffer()) : undefined;
}

/** Puts a game on the shelf, in the place of any earlier copy. */
export async function keepGame(game: Game, picture: Blob | undefined): Promise<void> {
  const [{ title, files: id, stores }, small] = await Promise.all([about(game), picture && thumbnail(picture)]);
  try {
    const before = (await loadGames()).find((kept) => kept.id === id);
    await storeGame({ id, title, picture: small ?? before?.picture, stores: [id, ...stores], time: Date.now() }, game);
  } catch (error) {
    throw notKept("this game can be played now, but is not kept in My games", error);
  }
  await fill();
}

async function filesOf(kept: Kept): Promise<Game> {
  const game = await loadFiles(kept);
  if (game) return game;
  throw new Failure({ cause: `“${kept.title}” is no longer in this browser`, remedy: "Open its picture again." });
}

async function start(kept: Kept): Promise<void> {
  const game = await filesOf(kept);
  // The order of the shelf is not worth a message.
  storeGame({ ...kept, time: Date.now() }).catch(() => undefined);
  await play({ ...game, heading: kept.title });
}

async function remove(kept: Kept): Promise<void> {
  if (!(await ask(`Remove “${kept.title}”?`, "To play it again, you will need its picture.", "Remove", "Cancel"))) return;
  const files = await loadFiles(kept);
  const known = files && (await about(files));
  const detail = "They cannot be brought back. If you keep them, they are there when you next open this game, in any version.";
  // The saves stay with any other version on the shelf that has been played.
  const isShared = (await loadGames()).some(({ id }) => id !== kept.id && known?.stores.includes(id));
  if (known && !isShared && (await hasSaves(known.stores)) && (await ask("Delete its saves too?", detail, "Delete the saves", "Keep the saves"))) {
    const done = new AbortController();
    try {
      if (!(await claim(known.game, done.signal))) {
        throw new Failure({ cause: `“${kept.title}” is being played in another tab`, remedy: "Stop it there, and remove it again." });
      }
      await forgetSaves(known.stores);
      forgetPreferences(known.game);
    } finally {
      done.abort();
    }
  }
  await forgetGame(kept);
  forgetWholeSets();
  await fill();
  find("#home h1", HTMLElement).focus({ preventScroll: true });
}

async function card(kept: Kept): Promise<HTMLElement> {
  const [item, playButton, removeButton] = [create("li"), create("button"), create("button", "Remove")];
  const src = kept.picture ? URL.createObjectURL(new Blob([kept.picture], { type: "image/jpeg" })) : find(".logo img", HTMLImageElement).src;
  const saves = (await hasSaves(kept.stores).catch(() => false)) ? "With your saves" : "No saves yet";
  playButton.append(Object.assign(create("img"), { src, alt: "", draggable: false }), create("b", kept.title), create("span", saves));
  removeButton.ariaLabel = `Remove ${kept.title}`;
  for (const [button, act] of [[playButton, start], [removeButton, remove]] as const) {
    button.addEventListener("click", () => {
      failure.hidden = true;
      act(kept).catch((error: unknown) => {
        showFailure(failure, error);
      });
    });
  }
  item.append(playButton, removeButton);
  return item;
}

let fillings = 0;

async function fill(): Promise<void> {
  if (home.hidden) return;
  const filling = ++fillings;
  const cards = await Promise.all((await loadGames().catch(() => [])).map(card));
  if (filling !== fillings) return;
  for (const image of list.querySelectorAll("img")) URL.revokeObjectURL(image.src);
  list.replaceChildren(...cards);
  find("#my-games", HTMLElement).hidden = cards.length === 0;
}

/** Keeps the shelf up to date whenever the first screen shows. */
export function showMyGames(): void {
  new MutationObserver(() => void fill()).observe(home, { attributeFilter: ["hidden"] });
  // A game's last save comes after its view has gone.
  whenPlayed(() => void fill());
  void fill();
}
