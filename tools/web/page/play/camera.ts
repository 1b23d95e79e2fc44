/** Which part of a frame is in the window, and how large. Lengths are in the device's pixels. */

export interface Size {
  width: number;
  height: number;
}
export interface Area extends Size {
  x: number;
  y: number;
}

/** A whole-number scale is worth this much of the room, unless the window is as small as a phone's. */
const SNAP = 0.8;
const CLOSEST = 6;

/** Puts `area` of the frame in the middle of the window, as large as fits. */
export function fit(area: Area, frame: Size, window: Size, snap: boolean): Area {
  const most = Math.min(window.width / area.width, window.height / area.height);
  const scale = snap && Math.floor(most) >= SNAP * most ? Math.floor(most) : most;
  const x = window.width / 2 - (area.x + area.width / 2) * scale;
  const y = window.height / 2 - (area.y + area.height / 2) * scale;
  return within({ x, y, width: frame.width * scale, height: frame.height * scale }, window);
}

/** Enlarges a placed frame around the point `from`, and moves that point `to` another. */
export function move(placed: Area, window: Size, factor: number, from: [number, number], to: [number, number]): Area {
  const whole = Math.min(window.width / placed.width, window.height / placed.height);
  factor = Math.min(Math.max(factor, whole), CLOSEST * whole);
  const [x, y] = [to[0] + (placed.x - from[0]) * factor, to[1] + (placed.y - from[1]) * factor];
  return within({ x, y, width: placed.width * factor, height: placed.height * factor }, window);
}

/** A frame stays in the middle of a window that has room, and covers one that has not. */
function within({ x, y, width, height }: Area, window: Size): Area {
  const along = (start: number, spare: number): number => (spare >= 0 ? spare / 2 : Math.min(Math.max(start, spare), 0));
  return { x: along(x, window.width - width), y: along(y, window.height - height), width, height };
}
