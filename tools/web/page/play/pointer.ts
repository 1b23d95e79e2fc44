/** The mouse and fingers on the game's screen. One pointer is DOS's mouse; two fingers or the wheel move the view. */

import type { CommandInterface } from "emulators/dist/types/emulators.js";

import { find } from "../dom.js";
import type { Screen } from "./screen.js";

/** Milliseconds that a finger's press waits for a second finger, and then the least that it lasts. */
const TOUCH = 80;

type Point = [x: number, y: number];

const canvas = find("#screen", HTMLCanvasElement);
const area = find("#window", HTMLElement);

/** Lets the player zoom and pan. Where `oneFinger` says that the game has no use for a mouse, one finger pans too. */
export function followGestures(screen: Screen, oneFinger: () => boolean): void {
  const fingers = new Map<number, Point>();
  const grip = (): [middle: Point, spread: number] => {
    const [[ax, ay] = [0, 0], [bx, by] = [ax, ay]] = fingers.values();
    return [[(ax + bx) / 2, (ay + by) / 2], Math.hypot(ax - bx, ay - by) || 1];
  };
  area.addEventListener("pointerdown", (event) => {
    if (event.pointerType === "touch") fingers.set(event.pointerId, [event.clientX, event.clientY]);
  });
  area.addEventListener("pointermove", (event) => {
    if (!fingers.has(event.pointerId)) return;
    const [from, before] = grip();
    fingers.set(event.pointerId, [event.clientX, event.clientY]);
    const [to, after] = grip();
    if (fingers.size > 1 || oneFinger()) screen.move(after / before, from, to);
  });
  for (const type of ["pointerup", "pointercancel"] as const) {
    area.addEventListener(type, (event) => fingers.delete(event.pointerId));
  }
  // A pinch on a touchpad comes as the wheel with Ctrl.
  area.addEventListener("wheel", (event) => {
    event.preventDefault();
    const { clientX: x, clientY: y, deltaX, deltaY } = event;
    if (event.ctrlKey) screen.move(Math.exp(-deltaY / 200), [x, y], [x, y]);
    else screen.move(1, [x, y], [x - deltaX, y - deltaY]);
  });
  area.addEventListener("contextmenu", (event) => {
    event.preventDefault();
  });
}

/** Sends the pointer to DOSBox until `signal` says to stop. */
export function connectMouse(dos: CommandInterface, signal: AbortSignal): void {
  let buttons = 0;
  const press = (now: number): void => {
    // The bits are in DOS's order: left, right, middle.
    for (const button of [0, 1, 2]) {
      const bit = 1 << button;
      if ((buttons ^ now) & bit) dos.sendMouseButton(button, (now & bit) !== 0);
    }
    buttons = now;
  };
  let pinching = false;
  // Touches wait for different times, and a late release must not overtake the next press.
  let sent = Promise.resolve();

  const follow = (event: PointerEvent): void => {
    if (event.type === "pointerdown") pinching = !event.isPrimary;
    if (!event.isPrimary) return;
    const { left, top, width, height } = canvas.getBoundingClientRect();
    const share = (offset: number, size: number): number => Math.min(Math.max(offset / size, 0), 1);
    const [x, y] = [share(event.clientX - left, width), share(event.clientY - top, height)];
    const send = (): void => {
      if (document.pointerLockElement === canvas) dos.sendMouseRelativeMotion(event.movementX, event.movementY);
      else if (!pinching && event.type !== "pointercancel") dos.sendMouseMotion(x, y);
      // A second button comes as a move, not a press.
      press(pinching ? 0 : event.buttons);
    };
    // A drag that ends outside the screen must still let the button go.
    if (event.type === "pointerdown" && !document.pointerLockElement) area.setPointerCapture(event.pointerId);
    if (event.pointerType === "touch") {
      const due = new Promise((resolve) => setTimeout(resolve, event.buttons ? TOUCH : 2 * TOUCH));
      sent = Promise.allSettled([sent, due]).then(send);
    } else send();
  };
  for (const type of ["pointerdown", "pointermove", "pointerup", "pointercancel"] as const) {
    area.addEventListener(type, follow, { signal });
  }
  // A click beside the frame must not take the keys from the game.
  area.addEventListener("click", canvas.focus.bind(canvas, { preventScroll: true }), { signal });
}
