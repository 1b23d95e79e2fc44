/** On-screen controls, for a device that has no others: a pad, and a keyboard that takes its place. */

import { create } from "../dom.js";
import { type Button, type Layout, USUAL_BUTTONS, codeOf, layoutOf } from "./buttons.js";
import type { Keyboard } from "./keyboard.js";
import { cross, largeButtons, padKey } from "./thumbs.js";

/** Each row has a left and a right half, which part on a phone's side. */
const TYPING = [
  "1 2 3 4 5        | 6 7 8 9 0",
  "Q W E R T        | Y U I O P",
  "A S D F G        | H J K L Backspace",
  "Shift Z X C V    | B N M Minus Period",
  "Esc Tab Fn Comma | Space Enter Pad",
];
/** What Fn makes of a key. It also makes the digits F1 to F10. */
const WITH_FN: Record<string, string> = { Minus: "Ctrl", Period: "Alt", O: "F11", P: "F12" };
const SIGNS: Record<string, string> = { Shift: "⇧", Backspace: "⌫", Minus: "-", Period: ".", Comma: "," };
/** How many small keys make one row, and how many the first of two may hold. */
const ONE_ROW = 8;
const LONGEST_ROW = 10;

export class Pad {
  readonly #element: HTMLElement;
  readonly #keyboard: Keyboard;
  #layout = layoutOf(USUAL_BUTTONS);
  #diagonals = true;
  #mode: "pad" | "letters" | "functions" = "pad";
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
  }

  /** Shows a game's own buttons. */
  show(layout: Layout, diagonals: boolean): void {
    [this.#layout, this.#diagonals, this.#mode] = [layout, diagonals, "pad"];
    this.#build();
  }

  #build(): void {
    // A key that goes away under a finger would never be let go.
    this.#keyboard.releaseAll();
    this.#shift = undefined;
    const halves = this.#mode === "pad" ? this.#padHalves() : this.#keyboardHalves();
    this.#element.replaceChildren(...halves.map((parts, at) => group(at === 0 ? "left" : "right", parts)));
  }

  #padHalves(): HTMLElement[][] {
    const { arrows, large, small } = this.#layout;
    const keys = [...small.map((button) => this.#key(button)), this.#switch("ABC", "letters")];
    const cut = keys.length <= ONE_ROW ? keys.length : Math.min(keys.length - 4, LONGEST_ROW);
    const rows = [keys.slice(0, cut), keys.slice(cut)].filter((row) => row.length > 0);
    return [
      [...rows.map((row) => group("row", row.slice(0, Math.floor(row.length / 2)))), cross(arrows, this.#diagonals, this.#keyboard)],
      [...rows.map((row) => group("row", row.slice(Math.floor(row.length / 2)))), largeButtons(large, this.#keyboard)],
    ];
  }

  #keyboardHalves(): HTMLElement[][] {
    const withFn = this.#mode === "functions";
    const key = (name: string): HTMLElement => {
      if (name === "Pad") return this.#switch(name, "pad");
      if (name === "Fn") return Object.assign(this.#switch(name, withFn ? "letters" : "functions"), { ariaPressed: String(withFn) });
      if (name === "Shift") return this.#shiftKey();
      return this.#key({ key: withFn ? (WITH_FN[name] ?? name.replace(/^0$/, "10").replace(/^\d+$/, "F$&")) : name, label: "" });
    };
    return [0, 1].map((half) => TYPING.map((row) => group("row", (row.split("|")[half] ?? "").trim().split(" ").map(key))));
  }

  #switch(text: string, mode: "pad" | "letters" | "functions"): HTMLButtonElement {
    const button = padKey(text);
    button.addEventListener("click", () => {
      this.#mode = mode;
      this.#build();
    });
    return button;
  }

  #shiftKey(): HTMLButtonElement {
    const button = Object.assign(padKey("⇧"), { ariaLabel: "Shift", ariaPressed: "false" });
    button.addEventListener("pointerdown", () => {
      this.#latch(this.#shift ? undefined : button);
    });
    return button;
  }

  #key({ key, label }: Button): HTMLButtonElement {
    const button = padKey(label || (SIGNS[key] ?? key), codeOf(key));
    if (!label) button.ariaLabel = key;
    button.addEventListener("pointerdown", () => {
      this.#keyboard.hold(button, [...(this.#shift ? ["ShiftLeft"] : []), codeOf(key)]);
      this.#latch(undefined);
      button.classList.add("held");
    });
    for (const type of ["pointerup", "pointercancel", "pointerleave"]) {
      button.addEventListener(type, () => {
        button.classList.remove("held");
        this.#keyboard.hold(button, []);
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

function group(className: string, parts: HTMLElement[]): HTMLElement {
  const element = Object.assign(create("div"), { className });
  element.append(...parts);
  return element;
}
