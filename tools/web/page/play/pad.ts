/** On-screen keys, for a device that has no others. */

import { create } from "../dom.js";
import type { Keyboard } from "./keyboard.js";

/** Each row has a left and a right half, which part on a phone's side. A key that is named again below is taller. */
const PLAYING = [
  "1   2   3   4   5 | 6  7  8  9  0",
  "Esc Tab Ctrl  Alt | Fn  P  H  ABC",
  "Enter             | ←     ↑     →",
  "Space             | ←     ↓     →",
];
/** It takes the others' place, so that the game keeps its room while a name is typed. */
const TYPING = [
  "1 2 3 4 5     | 6 7 8 9 0",
  "Q W E R T     | Y U I O P",
  "A S D F G     | H J K L ⌫",
  "⇧ Z X C V     | B N M - .",
  "Esc , Space   | Enter ABC",
];
/** Each half has this many columns, which any row's keys divide evenly. */
const COLUMNS = 60;

/** The code of each key that is not its label or a letter or digit, and what a sign is called. */
const KEYS: Record<string, [code: string, name?: string]> = {
  Esc: ["Escape"],
  Ctrl: ["ControlLeft"],
  Alt: ["AltLeft"],
  "⇧": ["ShiftLeft", "Shift"],
  "⌫": ["Backspace", "Backspace"],
  "←": ["ArrowLeft", "Left"],
  "↑": ["ArrowUp", "Up"],
  "↓": ["ArrowDown", "Down"],
  "→": ["ArrowRight", "Right"],
  "-": ["Minus"],
  ".": ["Period"],
  ",": ["Comma"],
};

export class Pad {
  readonly #element: HTMLElement;
  readonly #keyboard: Keyboard;
  /** ABC shows the letters, and Fn makes the digits F1 to F10. */
  readonly #modes = { ABC: false, Fn: false };
  /** A latched Shift goes down with the next key. */
  #shift: HTMLButtonElement | undefined;

  constructor(element: HTMLElement, keyboard: Keyboard) {
    this.#element = element;
    this.#keyboard = keyboard;
    // The focus stays on the game, and a long press brings no menu.
    for (const type of ["mousedown", "contextmenu"]) {
      element.addEventListener(type, (event) => {
        event.preventDefault();
      });
    }
    this.#build();
  }

  /** Goes back to the keys for playing. */
  reset(): void {
    Object.assign(this.#modes, { ABC: false, Fn: false });
    this.#build();
  }

  #build(): void {
    // A key that goes away under a finger would never be let go.
    this.#keyboard.releaseAll();
    this.#shift = undefined;
    const rows = (this.#modes.ABC ? TYPING : PLAYING).map((row) => row.split("|").map((half) => half.trim().split(/ +/)));
    this.#element.replaceChildren(...["left", "right"].map((side, at) => this.#half(side, rows.map((row) => row[at] ?? []))));
  }

  #half(side: string, rows: string[][]): HTMLElement {
    const half = create("div");
    half.className = side;
    rows.forEach((labels, row) => {
      for (const label of labels.filter((label) => !rows[row - 1]?.includes(label))) {
        const button = label === "ABC" || label === "Fn" ? this.#mode(label) : this.#key(label);
        button.style.gridColumn = `span ${String(COLUMNS / labels.length)}`;
        if (rows[row + 1]?.includes(label)) button.style.gridRow = "span 2";
        // Whoever can press Tab has a keyboard already.
        button.tabIndex = -1;
        half.append(button);
      }
    });
    return half;
  }

  #mode(mode: "ABC" | "Fn"): HTMLButtonElement {
    const button = create("button", mode);
    button.ariaPressed = String(this.#modes[mode]);
    button.addEventListener("click", () => {
      Object.assign(this.#modes, { Fn: false, [mode]: !this.#modes[mode] });
      this.#build();
    });
    return button;
  }

  #key(printed: string): HTMLButtonElement {
    const label = this.#modes.Fn && /\d/.test(printed) ? `F${printed.replace("0", "10")}` : printed;
    const [code, name] = KEYS[label] ?? [label.replace(/^\d$/, "Digit$&").replace(/^[A-Z]$/, "Key$&")];
    const button = create("button", label);
    button.dataset.key = code;
    button.ariaLabel = name ?? null;
    if (code === "ShiftLeft") {
      button.ariaPressed = "false";
      button.addEventListener("pointerdown", () => {
        this.#latch(this.#shift ? undefined : button);
      });
      return button;
    }
    let shifted = false;
    button.addEventListener("pointerdown", () => {
      shifted = this.#shift !== undefined;
      this.#latch(undefined);
      button.classList.add("held");
      if (shifted) this.#keyboard.set("ShiftLeft", true);
      this.#keyboard.set(code, true);
    });
    for (const type of ["pointerup", "pointercancel", "pointerleave"]) {
      button.addEventListener(type, () => {
        if (!button.classList.contains("held")) return;
        button.classList.remove("held");
        this.#keyboard.set(code, false);
        if (shifted) this.#keyboard.set("ShiftLeft", false);
      });
    }
    return button;
  }

  #latch(shift: HTMLButtonElement | undefined): void {
    if (this.#shift) this.#shift.ariaPressed = "false";
    if (shift) shift.ariaPressed = "true";
    this.#shift = shift;
  }
}
