/** The view in which a game is played. */

import type { CommandInterface } from "emulators/dist/types/emulators.js";

import { find, showFailure } from "../dom.js";
import { onLeave, show } from "../views.js";
import type { Disk, Program } from "../wasm/pokets_web.js";
import { Keyboard } from "./keyboard.js";
import { connectMouse } from "./mouse.js";
import { buildPad } from "./pad.js";
import { Screen } from "./screen.js";
import { run } from "./session.js";
import { Speaker } from "./speaker.js";

const view = find("#play", HTMLElement);
const title = find("#play-title", HTMLElement);
const canvas = find("#screen", HTMLCanvasElement);
const starting = find("#starting", HTMLElement);
const failure = find("#play-failure", HTMLElement);
const notice = find("#play-notice", HTMLElement);
const ended = find("#ended", HTMLElement);
const pad = find("#pad", HTMLElement);
const stopButton = find("#play-stop", HTMLButtonElement);
const againButton = find("#play-again", HTMLButtonElement);
const muteButton = find("#play-mute", HTMLButtonElement);
const keysButton = find("#play-keys", HTMLButtonElement);
const fullButton = find("#play-full", HTMLButtonElement);

const screen = new Screen(canvas, find("#stage", HTMLElement));
const keyboard = new Keyboard();
let current: { program: Program; speaker: Speaker; stop: AbortController } | undefined;
/** The next game waits for this one's saves, which may be its own. */
let lastRun = Promise.resolve();

export async function play(name: string, program: Program): Promise<void> {
  current?.stop.abort();
  const speaker = new Speaker();
  const stop = new AbortController();
  current = { program, speaker, stop };
  speaker.mute(isPressed(muteButton));
  title.textContent = name;
  failure.hidden = ended.hidden = true;
  notice.textContent = "";
  starting.hidden = false;
  show("play");
  screen.reset();
  canvas.focus();

  const warn = (error: unknown): void => {
    if (!stop.signal.aborted) showFailure(failure, error);
  };
  const started = (dos: CommandInterface, disk: Disk, signal: AbortSignal): void => {
    notice.textContent = disk.notice ?? "";
    connect(dos, speaker, signal);
  };
  await (lastRun = lastRun.then(() => run(program, stop.signal, { started, warn })).catch(warn));
  speaker.close();
  if (stop.signal.aborted) return;
  starting.hidden = true;
  ended.hidden = false;
  if (document.pointerLockElement) document.exitPointerLock();
  againButton.focus();
}

function connect(dos: CommandInterface, speaker: Speaker, signal: AbortSignal): void {
  const events = dos.events();
  if (dos.width() > 0) screen.reset(dos.width(), dos.height());
  events.onFrameSize((width, height) => {
    if (!signal.aborted) screen.reset(width, height);
  });
  events.onFrame((rgb) => {
    if (rgb && !signal.aborted) screen.show(rgb);
  });
  events.onSoundPush((samples) => {
    if (!signal.aborted) speaker.play(samples, dos.soundFrequency());
  });
  connectMouse(canvas, dos, signal);
  keyboard.connect(dos);
  signal.addEventListener("abort", () => {
    keyboard.connect(undefined);
  });
  starting.hidden = true;
}

function isPressed(button: HTMLButtonElement): boolean {
  return button.ariaPressed === "true";
}

function showPad(shown: boolean): void {
  keysButton.ariaPressed = String(shown);
  pad.hidden = !shown;
}

/** Each tool hands the keys back to the game, or its next Space would press the button again. */
function tool(button: HTMLButtonElement, use: () => unknown): void {
  button.addEventListener("click", () => {
    use();
    canvas.focus();
  });
}

async function toggleFullScreen(): Promise<void> {
  if (document.fullscreenElement) return document.exitFullscreen();
  await view.requestFullscreen();
  // Where the browser allows it, a tap on Esc goes to the game, and holding it leaves full screen.
  await (navigator as { keyboard?: { lock(keys: string[]): Promise<void> } }).keyboard?.lock(["Escape"]);
}

tool(muteButton, () => {
  muteButton.ariaPressed = String(!isPressed(muteButton));
  current?.speaker.mute(isPressed(muteButton));
});
tool(keysButton, () => {
  showPad(!isPressed(keysButton));
});
tool(find("#play-lock", HTMLButtonElement), () => canvas.requestPointerLock());
tool(fullButton, toggleFullScreen);
fullButton.hidden = !document.fullscreenEnabled;
document.addEventListener("fullscreenchange", () => {
  fullButton.ariaPressed = String(document.fullscreenElement !== null);
});

stopButton.addEventListener("click", () => {
  history.back();
});
againButton.addEventListener("click", () => {
  if (current) void play(title.textContent, current.program);
});
onLeave("play", () => {
  current?.stop.abort();
  if (document.fullscreenElement) void document.exitFullscreen();
});

keyboard.listen(() => {
  stopButton.focus();
});
buildPad(pad, keyboard);
showPad(matchMedia("(pointer: coarse), (max-width: 34rem)").matches);
