/** Sends the mouse, or a finger, to DOSBox. */

import type { CommandInterface } from "emulators/dist/types/emulators.js";

/** Follows the pointer over `canvas` until `signal` says to stop. */
export function connectMouse(canvas: HTMLCanvasElement, dos: CommandInterface, signal: AbortSignal): void {
  let buttons = 0;
  const follow = (event: PointerEvent): void => {
    if (!event.isPrimary) return;
    if (document.pointerLockElement === canvas) {
      dos.sendMouseRelativeMotion(event.movementX, event.movementY);
    } else if (event.type !== "pointercancel") {
      const share = (offset: number, size: number): number => Math.min(Math.max(offset / size, 0), 1);
      dos.sendMouseMotion(share(event.offsetX, canvas.clientWidth), share(event.offsetY, canvas.clientHeight));
      // A drag that ends outside the screen must still let the button go.
      if (event.type === "pointerdown") canvas.setPointerCapture(event.pointerId);
    }
    // A second button comes as a move, not a press. The bits are in DOS's order: left, right, middle.
    for (const button of [0, 1, 2]) {
      const bit = 1 << button;
      if ((buttons ^ event.buttons) & bit) dos.sendMouseButton(button, (event.buttons & bit) !== 0);
    }
    buttons = event.buttons;
  };
  for (const type of ["pointerdown", "pointermove", "pointerup", "pointercancel"] as const) {
    canvas.addEventListener(type, follow, { signal });
  }
  canvas.addEventListener(
    "contextmenu",
    (event) => {
      event.preventDefault();
    },
    { signal },
  );
}
