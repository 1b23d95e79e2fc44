/** On-screen keys, for a device that has no others. */

import { create } from "../dom.js";
import type { Keyboard } from "./keyboard.js";

/** A key's code, what is printed on it, and what it is called if that differs. */
type Key = [code: string, label: string, name?: string];

const letters = (row: string): Key[] => row.split("").map((letter) => [`Key${letter}`, letter]);

const GROUPS: Record<string, Key[]> = {
  letters: [
    ...letters("QWERTYUIOPASDFGHJKL"),
    ["Backspace", "⌫", "Backspace"],
    ["ShiftLeft", "⇧", "Shift"],
    ...letters("ZXCVBNM"),
    ["Minus", "-"],
    ["Period", "."],
  ],
  digits: "1234567890".split("").map((digit) => [`Digit${digit}`, digit]),
  commands: [["Escape", "Esc"], ["Tab", "Tab"], ["ControlLeft", "Ctrl"], ["AltLeft", "Alt"], ...letters("PH")],
  buttons: [["Enter", "Enter"], ["Space", "Space"]],
  arrows: [["ArrowLeft", "←", "Left"], ["ArrowUp", "↑", "Up"], ["ArrowDown", "↓", "Down"], ["ArrowRight", "→", "Right"]],
};

export function buildPad(pad: HTMLElement, keyboard: Keyboard): void {
  const groups = new Map<string, HTMLElement>();
  for (const [name, keys] of Object.entries(GROUPS)) {
    const group = create("div");
    group.className = name;
    group.append(...keys.map((key) => keyButton(key, keyboard)));
    groups.set(name, group);
  }
  pad.append(...groups.values());

  const toggle = create("button", "ABC");
  const showLetters = (shown: boolean): void => {
    toggle.ariaPressed = String(shown);
    groups.get("letters")?.toggleAttribute("hidden", !shown);
  };
  toggle.addEventListener("click", () => {
    showLetters(toggle.ariaPressed !== "true");
  });
  showLetters(false);
  groups.get("commands")?.append(toggle);

  // The focus stays on the game, and a long press brings no menu.
  for (const type of ["mousedown", "contextmenu"]) {
    pad.addEventListener(type, (event) => {
      event.preventDefault();
    });
  }
}

function keyButton([code, label, name]: Key, keyboard: Keyboard): HTMLButtonElement {
  const button = create("button", label);
  button.dataset.code = code;
  button.ariaLabel = name ?? null;
  // Whoever can press Tab has these keys already.
  button.tabIndex = -1;
  const set = (pressed: boolean): void => {
    button.classList.toggle("held", pressed);
    keyboard.set(code, pressed);
  };
  button.addEventListener("pointerdown", () => {
    set(true);
  });
  for (const type of ["pointerup", "pointercancel", "pointerleave"]) {
    button.addEventListener(type, () => {
      set(false);
    });
  }
  return button;
}
