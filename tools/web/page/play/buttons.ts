/** Which keys a game has on the pad, from the text of a `buttons` setting. loader/src/cartridge/buttons.rs checks a game's own. */

export interface Button {
  /** As the setting names it. */
  key: string;
  label: string;
}

export const DIRECTIONS = ["up", "down", "left", "right"] as const;
export type Direction = (typeof DIRECTIONS)[number];

export interface Layout {
  arrows: Record<Direction, string>;
  large: Button[];
  small: Button[];
}

/** What most games of the time jump, fire and answer with. */
export const USUAL_BUTTONS = "Ctrl, Alt, Space, Enter, Tab, Y, N";
export const MOST_LARGE = 4;
export const MOST_BUTTONS = 16;
export const LONGEST_LABEL = 12;

/** The name of each key that is not a letter or a digit, with what `KeyboardEvent.code` calls it if that differs. */
const NAMED = new Map(
  `Ctrl=ControlLeft Alt=AltLeft Shift=ShiftLeft Space Enter Esc=Escape Tab Backspace Up=ArrowUp Down=ArrowDown Left=ArrowLeft
   Right=ArrowRight Home End PageUp PageDown Insert Delete Comma Period Minus F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12`
    .split(/\s+/)
    .map((key) => [key.replace(/=.*/, ""), key.replace(/.*=/, "")]),
);
export const KEY_NAMES = [...NAMED.keys(), ..."ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789".split("")];

export function codeOf(key: string): string {
  return NAMED.get(key) ?? (/\d/.test(key) ? `Digit${key}` : `Key${key}`);
}

/** The keys as the setting lists them: those of the arrows, and the rest. */
export function readButtons(setting: string): [Layout["arrows"], Button[]] {
  const arrows = { up: "Up", down: "Down", left: "Left", right: "Right" };
  const buttons: Button[] = [];
  for (const item of setting.split(",").filter(Boolean)) {
    const [key = "", label = ""] = item.split(":").map((part) => part.trim());
    const direction = DIRECTIONS.find((direction) => direction === label.toLowerCase());
    if (direction) arrows[direction] = key;
    else buttons.push({ key, label });
  }
  return [arrows, buttons];
}

export function writeButtons(arrows: Layout["arrows"], buttons: Button[]): string {
  const directions = DIRECTIONS.map((label) => ({ key: arrows[label], label }));
  // Such a label would give the key to that arrow.
  const others = buttons.map(({ key, label }) => ({ key, label: label.replace(/^[\s,:]*(up|down|left|right)[\s,:]*$/i, "$1.") }));
  return [...directions, ...others].map(({ key, label }) => `${key}:${label.replace(/[,:]/g, " ")}`).join(", ");
}

/** Every menu needs Enter and Esc, so a game has them whether it names them or not. */
export function layoutOf(setting: string): Layout {
  const [arrows, named] = readButtons(setting);
  const lacking = ["Enter", "Esc"].filter((key) => !named.some((button) => button.key === key));
  const all = [...named, ...lacking.map((key) => ({ key, label: "" }))];
  const large = Math.min(Math.max(named.length, 2), MOST_LARGE);
  return { arrows, large: all.slice(0, large), small: all.slice(large) };
}

/** Which arrows a thumb or a stick holds, when it is this far from the middle. 1 is the edge. */
export function directionsAt(x: number, y: number, deadZone: number, diagonals: boolean): Direction[] {
  if (Math.hypot(x, y) < deadZone) return [];
  // A diagonal has 30 degrees and a straight direction 60, since a thumb strays from those by mistake.
  const least = Math.max(Math.abs(x), Math.abs(y)) * (diagonals ? Math.tan(Math.PI / 6) : 1);
  const held = { up: -y, down: y, left: -x, right: x };
  return DIRECTIONS.filter((direction) => held[direction] >= least);
}
