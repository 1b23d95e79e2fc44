/** The pad's two large parts: eight directions under one thumb, and the buttons under the other. */

import { create } from "../dom.js";
import { type Button, DIRECTIONS, type Layout, codeOf, directionsAt } from "./buttons.js";
import type { Keyboard } from "./keyboard.js";

const SIGNS = { up: "↑", down: "↓", left: "←", right: "→" };
/** The share of the way from the cross's middle to its edge in which a thumb rests. */
const DEAD_ZONE = 0.22;
/** A thumb is wider than the point that a browser reports: it presses what is within this many CSS pixels. */
const REACH = 10;

/** A key of the pad. Whoever can press Tab has a keyboard already, so it is left out of the order. */
export function padKey(text: string, code?: string): HTMLButtonElement {
  const button = create("button", text);
  button.tabIndex = -1;
  if (code) button.dataset.key = code;
  // A long word would break in the middle.
  if (/\S{7}/.test(text)) button.style.fontSize = "0.65rem";
  return button;
}

/** Holds the keys that `under` gives for each finger that came down in `area`, wherever it has slid since. */
function follow(area: HTMLElement, keyboard: Keyboard, under: (x: number, y: number) => HTMLElement[]): HTMLElement {
  const fingers = new Map<number, HTMLElement[]>();
  const move = ({ type, pointerId, clientX, clientY }: PointerEvent): void => {
    if (type === "pointerdown") area.setPointerCapture(pointerId);
    else if (!fingers.has(pointerId)) return;
    if (type === "pointerdown" || type === "pointermove") fingers.set(pointerId, under(clientX, clientY));
    else fingers.delete(pointerId);
    const held = [...fingers.values()].flat();
    for (const button of area.querySelectorAll("button")) button.classList.toggle("held", held.includes(button));
    keyboard.hold(area, held.flatMap(({ dataset }) => dataset.key ?? []));
  };
  for (const type of ["pointerdown", "pointermove", "pointerup", "pointercancel"] as const) area.addEventListener(type, move);
  return area;
}

export function cross(arrows: Layout["arrows"], diagonals: boolean, keyboard: Keyboard): HTMLElement {
  const area = create("div");
  area.className = "cross";
  const buttons = new Map(DIRECTIONS.map((direction) => [direction, padKey(SIGNS[direction], codeOf(arrows[direction]))]));
  for (const [direction, button] of buttons) {
    button.style.gridArea = direction;
    button.ariaLabel = direction.charAt(0).toUpperCase() + direction.slice(1);
    area.append(button);
  }
  return follow(area, keyboard, (x, y) => {
    const { left, top, width, height } = area.getBoundingClientRect();
    const directions = directionsAt((2 * (x - left)) / width - 1, (2 * (y - top)) / height - 1, DEAD_ZONE, diagonals);
    return directions.flatMap((direction) => buttons.get(direction) ?? []);
  });
}

export function largeButtons(large: Button[], keyboard: Keyboard): HTMLElement {
  const area = create("div");
  area.className = "large";
  const buttons = large.map(({ key, label }) => {
    const button = padKey(label || key, codeOf(key));
    // A game's own text speaks of keys.
    if (label) button.append(Object.assign(create("small", key), { ariaHidden: "true" }));
    return button;
  });
  area.append(...buttons);
  return follow(area, keyboard, (x, y) => {
    const distances = buttons.map((button) => {
      const { left, top, right, bottom } = button.getBoundingClientRect();
      return { button, distance: Math.hypot(Math.max(left - x, x - right, 0), Math.max(top - y, y - bottom, 0)) };
    });
    // Where four meet, nobody means them all.
    const nearest = distances.sort((a, b) => a.distance - b.distance).slice(0, 2);
    return nearest.filter(({ distance }) => distance <= REACH).map(({ button }) => button);
  });
}
