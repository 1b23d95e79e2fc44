/** Sends keys to DOSBox by their place on the keyboard, so that any layout plays. */

import type { CommandInterface } from "emulators/dist/types/emulators.js";

/** js-dos numbers keys as GLFW does: here in runs, each after its first number. */
const RUNS: [number, string][] = [
  [32, "Space"],
  [39, "Quote"],
  [44, "Comma Minus Period Slash Digit0 Digit1 Digit2 Digit3 Digit4 Digit5 Digit6 Digit7 Digit8 Digit9"],
  [59, "Semicolon"],
  [61, "Equal"],
  [65, "KeyA KeyB KeyC KeyD KeyE KeyF KeyG KeyH KeyI KeyJ KeyK KeyL KeyM"],
  [78, "KeyN KeyO KeyP KeyQ KeyR KeyS KeyT KeyU KeyV KeyW KeyX KeyY KeyZ BracketLeft Backslash BracketRight"],
  [96, "Backquote"],
  [256, "Escape Enter Tab Backspace Insert Delete ArrowRight ArrowLeft ArrowDown ArrowUp PageUp PageDown Home End"],
  [280, "CapsLock ScrollLock NumLock"],
  [290, "F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12"],
  [320, "Numpad0 Numpad1 Numpad2 Numpad3 Numpad4 Numpad5 Numpad6 Numpad7 Numpad8 Numpad9"],
  [330, "NumpadDecimal NumpadDivide NumpadMultiply NumpadSubtract NumpadAdd NumpadEnter"],
  [340, "ShiftLeft ControlLeft AltLeft"],
  [344, "ShiftRight ControlRight AltRight"],
  [348, "IntlBackslash"],
  // The real Pause crashes js-dos unless the game takes it from the BIOS. It goes as P, which pauses most games.
  [80, "Pause"],
];
const NUMBERS = new Map(RUNS.flatMap(([first, codes]) => codes.split(" ").map((code, at) => [code, first + at])));

/** Presses a key and lets it go, whoever has the keyboard. */
export function tap(dos: CommandInterface, code: string): void {
  const key = NUMBERS.get(code);
  if (key !== undefined) dos.simulateKeyPress(key);
}

/** Reloading and zooming stay the browser's. The on-screen keys have an F5 for the game. */
function isForBrowser({ key, ctrlKey, metaKey }: KeyboardEvent): boolean {
  return metaKey || key === "F5" || (ctrlKey && ["+", "=", "-", "0"].includes(key));
}

/** Buttons and dialogs keep the keys while they have the focus. */
function isForPage({ target }: KeyboardEvent): boolean {
  return target instanceof Element && target.closest("button, dialog") !== null;
}

/** The emulated keyboard. It repeats a held key by itself, as a PC's does. */
export class Keyboard {
  readonly #held = new Set<number>();
  /** What each part of the pad, and the gamepads, are holding. */
  readonly #holders = new Map<unknown, string[]>();
  #dos: CommandInterface | undefined;

  connect(dos: CommandInterface | undefined): void {
    this.releaseAll();
    this.#dos = dos;
  }

  /** Presses or releases the key that `KeyboardEvent.code` calls `code`. False if DOS is not there to take it. */
  set(code: string, pressed: boolean): boolean {
    const key = NUMBERS.get(code);
    if (key === undefined || !this.#dos) return false;
    if (pressed) this.#held.add(key);
    else this.#held.delete(key);
    this.#dos.sendKeyEvent(key, pressed);
    return true;
  }

  /** Says which keys `holder` has down now. A key comes up when the last of its holders lets go. */
  hold(holder: unknown, codes: string[]): void {
    const all = (): Set<string> => new Set([...this.#holders.values()].flat());
    const before = all();
    this.#holders.set(holder, codes);
    const after = all();
    for (const code of [...before].reverse()) if (!after.has(code)) this.set(code, false);
    for (const code of after) if (!before.has(code)) this.set(code, true);
  }

  releaseAll(): void {
    this.#holders.clear();
    for (const key of this.#held) this.#dos?.sendKeyEvent(key, false);
    this.#held.clear();
  }

  /** Takes the real keyboard whenever no button has it. Tab and Esc are game keys, so Shift+Esc calls `leave`. */
  listen(leave: () => void): void {
    addEventListener("keydown", (event) => {
      if (!this.#dos || isForPage(event) || isForBrowser(event)) return;
      if (event.code === "Escape" && event.shiftKey) {
        event.preventDefault();
        this.releaseAll();
        leave();
      } else if (this.set(event.code, true)) {
        event.preventDefault();
      }
    });
    addEventListener("keyup", (event) => {
      // Alt alone would open the browser's menu.
      if (this.set(event.code, false) && !isForPage(event)) event.preventDefault();
    });
    // The release of a key that is held now will go to another window.
    addEventListener("blur", () => {
      this.releaseAll();
    });
  }
}
