/** The view in which a game is played: starting it, asking before it ends, and saying what became of it. */

import type { CommandInterface } from "emulators/dist/types/emulators.js";

import { ask, create, find, showFailure } from "../dom.js";
import { guard, show } from "../views.js";
import type { EmulatorDisk, Program } from "../wasm/pokets_web.js";
import { connect, focusGame, prepare, whilePaused, whileRunning } from "./controls.js";
import { connectOptions } from "./options.js";
import { ourGame } from "./our-games.js";
import { saver } from "./saver.js";
import { offerUndo, openSaves, setOwner } from "./saves-dialog.js";
import type { Saves, Wish } from "./saves.js";
import { type Observer, run } from "./session.js";

export interface Game extends Program {
  /** The name of its file, and what it is called if it has a better name. */
  title: string;
  heading?: string;
}

interface Run {
  game: Game;
  wish: Wish;
  stop: AbortController;
  disk?: EmulatorDisk;
  /** While the program is running. */
  dos?: CommandInterface | undefined;
  /** Has the game save, if it is one of ours. */
  save?: () => Promise<void>;
  catchUp?: () => Promise<unknown>;
}

const starting = find("#starting", HTMLElement);
const starts = find("#starts", HTMLElement);
const offer = find("#offer", HTMLElement);
const notice = find("#play-notice", HTMLElement);
const failure = find("#play-failure", HTMLElement);
const ended = find("#ended", HTMLElement);
const savesButton = find("#play-saves", HTMLButtonElement);
const afreshButton = find("#play-afresh", HTMLButtonElement);
const undoButton = find("#play-undo", HTMLButtonElement);
const againButton = find("#play-again", HTMLButtonElement);
const anotherButtons = document.querySelectorAll<HTMLButtonElement>("#play .another");

let current: Run | undefined;
/** The next game waits for this one's saves, which may be its own. */
let lastRun: Promise<unknown> = Promise.resolve();

let onPlayed = (): void => undefined;

/** Says what happens once a run is over, and all that it wrote is stored. */
export function whenPlayed(follow: () => void): void {
  onPlayed = follow;
}

export async function play(game: Game, wish: Wish = {}): Promise<void> {
  current?.stop.abort();
  const thisRun: Run = (current = { game, wish, stop: new AbortController() });
  find("#play-title", HTMLElement).textContent = game.heading ?? game.title;
  for (const part of [offer, starts, notice, failure, ended, ...anotherButtons]) part.hidden = true;
  starting.hidden = false;
  savesButton.disabled = true;
  setOwner(undefined);
  show("play", game.heading ?? game.title);
  prepare();

  const running = lastRun.then(() => run(game, wish, thisRun.stop.signal, observer(thisRun)));
  lastRun = running.catch(() => undefined);
  await lastRun;
  onPlayed();
  thisRun.dos = undefined;
  if (thisRun.stop.signal.aborted) return;
  starting.hidden = notice.hidden = true;
  try {
    const saves = await running;
    if (saves) showEnd(...ending(saves));
    else if (thisRun.disk?.offer) showOffer(thisRun.disk.offer);
    else showStarts(thisRun, thisRun.disk?.programs ?? []);
  } catch (error) {
    showFailure(failure, error);
    showEnd("", "Try again");
  }
}

/** A run that has been stopped goes on for its last save, and must no longer touch the view. */
function observer(thisRun: Run): Observer {
  const { game, wish } = thisRun;
  const loaded = wish.edit?.loads;
  const stop = thisRun.stop.signal;
  let reported: string | undefined;
  return {
    installed(saves): void {
      if (stop.aborted) return;
      const disk = (thisRun.disk = saves.disk);
      if (disk.offer) return;
      setOwner({
        game,
        saves,
        hold: (action) => whilePaused(thisRun.dos, () => Promise.resolve(thisRun.catchUp?.()).then(action)),
        restart: (edit) => play(game, { edit, copy: wish.copy }),
      });
      savesButton.disabled = false;
      for (const button of anotherButtons) button.hidden = disk.programs.length < 2;
    },
    started(dos, running, catchUp): void {
      if (stop.aborted) return;
      const connection = new AbortController();
      for (const signal of [stop, running]) signal.addEventListener("abort", connection.abort.bind(connection));
      const ours = ourGame(thisRun.disk?.boot?.start);
      connect(dos, ours, connection.signal);
      if (thisRun.disk) connectOptions(dos, game, thisRun.disk, connection.signal);
      Object.assign(thisRun, { dos, catchUp, save: ours?.saving && saver(dos, ours.saving) });
      starting.hidden = true;
      if (thisRun.disk) showNotice(thisRun.disk, wish.start !== undefined, loaded);
    },
    async closing(): Promise<void> {
      const { dos, save } = thisRun;
      if (dos && save) await whileRunning(dos, save);
    },
    saving(error): void {
      // A look that outlasts a crash must not clear the news of it.
      if (stop.aborted || !thisRun.dos) return;
      if (!error) failure.hidden = true;
      // An alert is read aloud each time that it is written.
      else if (failure.hidden || error.message !== reported) showFailure(failure, error);
      reported = error?.message;
    },
  };
}

function showNotice({ inheritance, boot, programs }: EmulatorDisk, chosen: boolean, zip: string | undefined): void {
  const started = boot && programs.length > 1 ? `Starting ${boot.start}.` : undefined;
  const text = [zip && `The saves in “${zip}” were loaded.`, inheritance, chosen && !boot?.isInstaller ? started : (boot?.notice ?? started)].filter(Boolean).join(" ");
  find("#play-notice span", HTMLElement).textContent = text;
  afreshButton.hidden = !inheritance;
  undoButton.hidden = zip === undefined;
  notice.hidden = !text;
}

function showOffer(reason: string): void {
  find("#offer .reason", HTMLElement).textContent = reason;
  offer.hidden = false;
  // Neither answer is one for a stray key to give.
  offer.focus();
}

function showStarts({ game, wish: { copy } }: Run, programs: string[]): void {
  const buttons = programs.map((start) => {
    const button = create("button", start);
    button.addEventListener("click", () => void play(game, { start, copy }));
    return button;
  });
  find("#starts .programs", HTMLElement).replaceChildren(...buttons);
  starts.hidden = false;
  buttons[0]?.focus();
}

/** What to say when the program has ended, and what to call the button that starts it again. */
function ending({ changed, disk }: Saves): [text: string, again: string] {
  const kept = [...changed].filter(([, there]) => there && failure.hidden).map(([path]) => path);
  if (kept.length === 0) return ["The program has ended.", "Play again"];
  if (disk.boot?.isInstaller) return ["The installer has ended. What it made is kept in this browser.", "Play"];
  if (kept.some((path) => ourGame(disk.boot?.start)?.savedGame?.test(path))) return ["Your game was saved.", "Play on"];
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
  const kept = current.save ? "It is saved first." : "What the game has saved is kept, but any play since then is lost.";
  const detail = failure.hidden ? kept : "Its saves are not being kept.";
  return whilePaused(current.dos, () => ask("Stop the game?", detail, "Stop the game", "Keep playing"));
}

/** A phone may discard a hidden tab, and gives no warning. */
async function saveForAbsence({ dos, save, catchUp }: Run): Promise<void> {
  if (dos && save) await whileRunning(dos, save);
  if (dos) await catchUp?.();
}

guard("play", {
  mayEnd,
  end() {
    current?.stop.abort();
    current = undefined;
    setOwner(undefined);
    find("#buttons", HTMLDialogElement).close();
    if (document.fullscreenElement) void document.exitFullscreen();
  },
});
addEventListener("beforeunload", (event) => {
  if (current?.dos) event.preventDefault();
});
document.addEventListener("visibilitychange", () => {
  if (document.hidden && current) void saveForAbsence(current);
});
find("#play-stop", HTMLElement).addEventListener("click", () => {
  history.back();
});
for (const button of [savesButton, afreshButton]) button.addEventListener("click", () => void openSaves());
undoButton.addEventListener("click", () => void openSaves(offerUndo));
for (const button of anotherButtons) {
  button.addEventListener("click", () => void mayEnd().then((may) => (may && current ? play(current.game, { choose: true, copy: current.wish.copy }) : undefined)));
}
for (const button of offer.querySelectorAll("button")) {
  button.addEventListener("click", () => {
    if (current) void play(current.game, { ...current.wish, copy: button.value === "copy" });
  });
}
againButton.addEventListener("click", () => {
  // A change to the saves that could not be made is still wanted.
  if (current) void play(current.game, { edit: current.wish.edit, copy: current.wish.copy });
});
find("#play-noted", HTMLElement).addEventListener("click", () => {
  notice.hidden = true;
  focusGame();
});
