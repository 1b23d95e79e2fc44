/** The view in which a game is played: starting it, asking before it ends, and saying what became of it. */

import type { CommandInterface } from "emulators/dist/types/emulators.js";

import { ask, create, find, showFailure } from "../dom.js";
import { guard, show } from "../views.js";
import type { Disk, Program } from "../wasm/pokets_web.js";
import { connect, focusGame, prepare, whilePaused } from "./controls.js";
import { OUR_GAMES } from "./our-games.js";
import { manageSaves } from "./saves-dialog.js";
import type { Saves, Wish } from "./saves.js";
import { type Observer, run } from "./session.js";

export interface Game extends Program {
  /** What the player knows it by. */
  title: string;
}

interface Run {
  game: Game;
  stop: AbortController;
  disk?: Disk;
  /** While the program is running. */
  dos?: CommandInterface | undefined;
}

const starting = find("#starting", HTMLElement);
const starts = find("#starts", HTMLElement);
const notice = find("#play-notice", HTMLElement);
const failure = find("#play-failure", HTMLElement);
const ended = find("#ended", HTMLElement);
const savesButton = find("#play-saves", HTMLButtonElement);
const afreshButton = find("#play-afresh", HTMLButtonElement);
const againButton = find("#play-again", HTMLButtonElement);
const anotherButtons = document.querySelectorAll<HTMLButtonElement>("#play .another");

let current: Run | undefined;
/** The next game waits for this one's saves, which may be its own. */
let lastRun: Promise<unknown> = Promise.resolve();

export async function play(game: Game, wish: Wish = {}): Promise<void> {
  current?.stop.abort();
  const thisRun: Run = (current = { game, stop: new AbortController() });
  find("#play-title", HTMLElement).textContent = game.title;
  for (const part of [starts, notice, failure, ended, ...anotherButtons]) part.hidden = true;
  starting.hidden = false;
  savesButton.disabled = true;
  show("play", game.title);
  prepare(OUR_GAMES.get(game.name));

  const running = lastRun.then(() => run(game, wish, thisRun.stop.signal, observer(thisRun, wish)));
  lastRun = running.catch(() => undefined);
  await lastRun;
  thisRun.dos = undefined;
  if (thisRun.stop.signal.aborted) return;
  starting.hidden = notice.hidden = true;
  try {
    const saves = await running;
    if (saves) showEnd(...ending(game, saves));
    else showStarts(game, thisRun.disk?.programs ?? []);
  } catch (error) {
    showFailure(failure, error);
    showEnd("", "Try again");
  }
}

/** A run that has been stopped goes on for its last save, and must no longer touch the view. */
function observer(thisRun: Run, wish: Wish): Observer {
  const stop = thisRun.stop.signal;
  let reported: string | undefined;
  return {
    installed(disk): void {
      if (stop.aborted) return;
      thisRun.disk = disk;
      savesButton.disabled = false;
      for (const button of anotherButtons) button.hidden = disk.programs.length < 2;
    },
    started(dos, running): void {
      if (stop.aborted) return;
      const connection = new AbortController();
      for (const signal of [stop, running]) signal.addEventListener("abort", connection.abort.bind(connection));
      connect((thisRun.dos = dos), connection.signal);
      starting.hidden = true;
      if (thisRun.disk) showNotice(thisRun.disk, wish.start !== undefined);
    },
    saving(error): void {
      if (stop.aborted) return;
      if (!error) failure.hidden = true;
      // An alert is read aloud each time that it is written.
      else if (failure.hidden || error.message !== reported) showFailure(failure, error);
      reported = error?.message;
    },
  };
}

function showNotice({ inheritance, boot, programs }: Disk, chosen: boolean): void {
  const started = boot && programs.length > 1 ? `Starting ${boot.start}.` : undefined;
  const text = [inheritance, chosen && !boot?.isInstaller ? started : (boot?.notice ?? started)].filter(Boolean).join(" ");
  find("#play-notice span", HTMLElement).textContent = text;
  afreshButton.hidden = !inheritance;
  notice.hidden = !text;
}

function showStarts(game: Game, programs: string[]): void {
  const buttons = programs.map((start) => {
    const button = create("button", start);
    button.addEventListener("click", () => void play(game, { start }));
    return button;
  });
  find("#starts .programs", HTMLElement).replaceChildren(...buttons);
  starts.hidden = false;
  buttons[0]?.focus();
}

/** What to say when the program has ended, and what to call the button that starts it again. */
function ending(game: Game, { changed, disk }: Saves): [text: string, again: string] {
  const kept = [...changed].filter(([, there]) => there && failure.hidden).map(([path]) => path);
  if (kept.length === 0) return ["The program has ended.", "Play again"];
  if (disk.boot?.isInstaller) return ["The installer has ended. What it made is kept in this browser.", "Play"];
  if (kept.some((path) => OUR_GAMES.get(game.name)?.savedGame?.test(path))) return ["Your game was saved.", "Play on"];
  return ["The program has ended. What it saved is kept in this browser.", "Play again"];
}

function showEnd(text: string, again: string): void {
  find("#ended span", HTMLElement).textContent = text;
  againButton.textContent = again;
  ended.hidden = false;
  againButton.focus();
}

async function mayEnd(): Promise<boolean> {
  if (!current?.dos) return true;
  const detail = failure.hidden ? "What the game has saved is kept, but any play since then is lost." : "Its saves are not being kept.";
  return whilePaused(current.dos, () => ask("Stop the game?", detail, "Stop the game", "Keep playing"));
}

async function openSaves(): Promise<void> {
  const { game, disk, dos } = current ?? {};
  if (!game || !disk) return;
  const wish = await whilePaused(dos, () => manageSaves(game.title, disk));
  if (wish) await play(game, wish);
}

guard("play", {
  mayEnd,
  end() {
    current?.stop.abort();
    current = undefined;
    find("#saves", HTMLDialogElement).close();
    if (document.fullscreenElement) void document.exitFullscreen();
  },
});
addEventListener("beforeunload", (event) => {
  if (current?.dos) event.preventDefault();
});
find("#play-stop", HTMLElement).addEventListener("click", () => {
  history.back();
});
for (const button of [savesButton, afreshButton]) button.addEventListener("click", () => void openSaves());
for (const button of anotherButtons) {
  button.addEventListener("click", () => void mayEnd().then((may) => (may && current ? play(current.game, { choose: true }) : undefined)));
}
againButton.addEventListener("click", () => {
  if (current) void play(current.game);
});
find("#play-noted", HTMLElement).addEventListener("click", () => {
  notice.hidden = true;
  focusGame();
});
