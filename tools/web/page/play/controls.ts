/** The screen, keys, mouse and sound of whichever game is running, and the buttons that adjust them. */

import type { CommandInterface } from "emulators/dist/types/emulators.js";

import { find } from "../dom.js";
import { USUAL_BUTTONS, layoutOf } from "./buttons.js";
import { type Mapping, followGamepads } from "./gamepads.js";
import { Keyboard } from "./keyboard.js";
import type { OurGame } from "./our-games.js";
import { Pad } from "./pad.js";
import { connectMouse, followGestures } from "./pointer.js";
import { Screen } from "./screen.js";
import { snapshot } from "./snapshot.js";
import { Speaker } from "./speaker.js";

const view = find("#play", HTMLElement);
const canvas = find("#screen", HTMLCanvasElement);
const pad = find("#pad", HTMLElement);
const muteButton = find("#play-mute", HTMLButtonElement);
const keysButton = find("#play-keys", HTMLButtonElement);
const zoomButton = find("#play-zoom", HTMLButtonElement);
/** A narrow toolbar has no room for the first. */
const fullButtons = ["#play-full", "#options-full"].map((id) => find(id, HTMLButtonElement));

const screen = new Screen();
const keyboard = new Keyboard();
const keys = new Pad(pad, keyboard);
let speaker: Speaker | undefined;
let ours: OurGame | undefined;
let mapping: Mapping | undefined;
/** A question may come up over a dialog, and the game waits for both. */
let pauses = 0;

/** Gets ready for a game. Call it in the tap that starts one, or sound waits for the next. */
export function prepare(): void {
  screen.begin([]);
  ours = undefined;
  mapButtons(USUAL_BUTTONS);
  speaker?.close();
  speaker = new Speaker();
  speaker.mute(isPressed(muteButton));
  speaker.resume();
  focusGame();
}

/** Joins a running DOSBox to the page, until `signal` fires. */
export function connect(dos: CommandInterface, game: OurGame | undefined, signal: AbortSignal): void {
  ours = game;
  screen.begin(game?.scenes ?? []);
  const events = dos.events();
  if (dos.width() > 0) screen.resize(dos.width(), dos.height());
  events.onFrameSize((width, height) => {
    if (!signal.aborted) screen.resize(width, height);
  });
  events.onFrame((rgb) => {
    if (rgb && !signal.aborted) screen.show(rgb);
  });
  events.onSoundPush((samples) => {
    if (!signal.aborted) speaker?.play(samples, dos.soundFrequency());
  });
  connectMouse(dos, signal);
  keyboard.connect(dos);
  followGamepads(keyboard, () => (pauses === 0 ? mapping : undefined), signal);
  signal.addEventListener("abort", () => {
    keyboard.connect(undefined);
    speaker?.close();
    if (document.pointerLockElement) document.exitPointerLock();
  });
}

/** Gives the pad and the gamepads the keys of a `buttons` setting. */
export function mapButtons(setting: string): void {
  mapping = { layout: layoutOf(setting), diagonals: !ours?.straight };
  keys.show(mapping.layout, mapping.diagonals);
}

export function screenPicture(): Promise<Blob | null> {
  return snapshot(screen.frame);
}

export function focusGame(): void {
  canvas.focus({ preventScroll: true });
}

/** Holds the game still while the player does something else. */
export async function whilePaused<T>(dos: CommandInterface | undefined, action: () => Promise<T>): Promise<T> {
  keyboard.releaseAll();
  pauses++;
  dos?.pause();
  try {
    return await action();
  } finally {
    if (--pauses === 0 && dos) {
      dos.resume();
      focusGame();
    }
  }
}

/** Lets the game go on for a moment, even if it is being held still. */
export async function whileRunning(dos: CommandInterface, action: () => Promise<void>): Promise<void> {
  if (pauses > 0) dos.resume();
  await action();
  if (pauses > 0) dos.pause();
}

function isPressed(button: HTMLButtonElement): boolean {
  return button.ariaPressed === "true";
}

function showPad(shown: boolean): void {
  keysButton.ariaPressed = String(shown);
  pad.hidden = !shown;
}

/** Each tool hands the keys back to the game, or its next Space would press the button again. */
export function tool(button: HTMLButtonElement, use: () => unknown): void {
  button.addEventListener("click", () => {
    use();
    focusGame();
  });
}

async function toggleFullScreen(): Promise<void> {
  if (document.fullscreenElement) return document.exitFullscreen();
  await view.requestFullscreen();
  // Where the browser allows it, a tap on Esc goes to the game, and holding it leaves full screen.
  await (navigator as { keyboard?: { lock(keys: string[]): Promise<void> } }).keyboard?.lock(["Escape"]).catch(() => undefined);
}

tool(muteButton, () => {
  muteButton.ariaPressed = String(!isPressed(muteButton));
  speaker?.mute(isPressed(muteButton));
});
tool(keysButton, () => {
  showPad(!isPressed(keysButton));
});
tool(zoomButton, screen.toggleZoom.bind(screen));
tool(find("#play-lock", HTMLButtonElement), () => canvas.requestPointerLock());
for (const button of fullButtons) {
  tool(button, toggleFullScreen);
  button.hidden = !document.fullscreenEnabled;
  document.addEventListener("fullscreenchange", () => {
    button.ariaPressed = String(document.fullscreenElement !== null);
  });
}
screen.onZoom = (zoomed): void => {
  zoomButton.ariaPressed = String(zoomed);
};
for (const type of ["pointerup", "touchend", "keydown"]) view.addEventListener(type, () => speaker?.resume());

keyboard.listen(() => {
  find("#play-stop", HTMLElement).focus();
});
followGestures(screen, () => ours?.mouse === false);
showPad(matchMedia("(pointer: coarse), (max-width: 34rem)").matches);
