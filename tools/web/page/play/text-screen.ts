/** Reads the colours of a text screen from DOSBox's frame, which has three bytes for each pixel. */

import type { Sign } from "./our-games.js";

export const CELL = { width: 8, height: 16 };
const WIDTH = 80 * CELL.width;

export function isText(frame: Uint8Array): boolean {
  return frame.length === 3 * WIDTH * 25 * CELL.height;
}

function coloursOf(frame: Uint8Array, column: number, row: number): Set<number> {
  const colours = new Set<number>();
  for (let y = row * CELL.height; y < (row + 1) * CELL.height; y++) {
    for (let x = column * CELL.width; x < (column + 1) * CELL.width; x++) {
      const at = 3 * (y * WIDTH + x);
      colours.add(((frame[at] ?? 0) << 16) | ((frame[at + 1] ?? 0) << 8) | (frame[at + 2] ?? 0));
    }
  }
  return colours;
}

export function hasSign(frame: Uint8Array, [column, row, ...colours]: Sign): boolean {
  const there = coloursOf(frame, column, row);
  return isText(frame) && colours.some((colour) => there.has(colour));
}

export function isBlank(frame: Uint8Array, column: number, row: number): boolean {
  return coloursOf(frame, column, row).size === 1;
}
