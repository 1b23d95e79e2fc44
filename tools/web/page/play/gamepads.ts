/** Real gamepads, which press the same keys as the pad on the screen. */

import { type Layout, codeOf, directionsAt } from "./buttons.js";
import type { Keyboard } from "./keyboard.js";

/** Places in the Gamepad API's standard mapping. The first four are the face buttons. */
const SHOULDERS = 4;
const SELECT = 8;
const START = 9;
const ARROWS = { up: 12, down: 13, left: 14, right: 15 };
/** A worn stick does not come back to its middle. */
const DEAD_ZONE = 0.45;

export interface Mapping {
  layout: Layout;
  diagonals: boolean;
}

function keysHeld({ buttons, axes: [x = 0, y = 0] }: Gamepad, { layout: { arrows, large, small }, diagonals }: Mapping): string[] {
  const others = small.filter(({ key }) => key !== "Enter" && key !== "Esc").slice(0, SELECT - SHOULDERS);
  const places: [number, string][] = [
    ...large.map(({ key }, at): [number, string] => [at, key]),
    ...others.map(({ key }, at): [number, string] => [SHOULDERS + at, key]),
    [SELECT, "Esc"],
    [START, "Enter"],
    ...(Object.keys(ARROWS) as (keyof typeof ARROWS)[]).map((direction): [number, string] => [ARROWS[direction], arrows[direction]]),
  ];
  const pressed = places.filter(([place]) => buttons[place]?.pressed).map(([, key]) => key);
  return [...pressed, ...directionsAt(x, y, DEAD_ZONE, diagonals).map((direction) => arrows[direction])];
}

function connected(): Gamepad[] {
  try {
    return navigator.getGamepads().filter((pad) => pad !== null);
  } catch {
    // A frame on another site may be denied them.
    return [];
  }
}

/** Until `stop` fires. While `mapping` gives nothing, no key is held. */
export function followGamepads(keyboard: Keyboard, mapping: () => Mapping | undefined, stop: AbortSignal): void {
  let next = 0;
  // A gamepad sends no events but its coming and going, so it is asked at every frame while there is one.
  const poll = (): void => {
    cancelAnimationFrame(next);
    if (stop.aborted) return;
    const [pads, now] = [connected(), mapping()];
    keyboard.hold(poll, now ? pads.flatMap((pad) => keysHeld(pad, now)).map(codeOf) : []);
    if (pads.length > 0) next = requestAnimationFrame(poll);
  };
  addEventListener("gamepadconnected", poll, { signal: stop });
  poll();
}
