/** Text from outside the part of a screen that a phone shows, set anew in lines that fit. */

import type { Box } from "./our-games.js";
import { CELL, isBlank } from "./text-screen.js";

/** The width of a letter in CSS pixels. It is as small as in the widest part that a game shows. */
const LETTER = 6.5;

interface Word {
  column: number;
  row: number;
  length: number;
}

function wordsIn(frame: Uint8Array, [left, top, columns, rows]: Box): Word[] {
  const words: Word[] = [];
  for (let row = top; row < top + rows; row++) {
    for (let column = left; column < left + columns; column++) {
      if (isBlank(frame, column, row)) continue;
      const last = words.at(-1);
      if (last?.row === row && last.column + last.length === column) last.length++;
      else words.push({ column, row, length: 1 });
    }
  }
  return words;
}

export class Strip {
  readonly #canvas: HTMLCanvasElement;
  #boxes: Box[] = [];
  /** It only grows, so that the game does not jump about as its words change. */
  #lines = 0;

  constructor(canvas: HTMLCanvasElement) {
    this.#canvas = canvas;
  }

  /** Says which boxes' words it shows from now on. With none it is hidden. */
  take(boxes: Box[] = []): void {
    if (boxes !== this.#boxes) this.#lines = 0;
    this.#boxes = boxes;
    this.#canvas.hidden = boxes.length === 0;
  }

  /** `picture` shows `frame`, and the strip is as wide as `stage`. Says whether its height has changed. */
  draw(frame: Uint8Array, picture: HTMLCanvasElement, stage: HTMLElement): boolean {
    if (this.#boxes.length === 0) return false;
    const columns = Math.floor(stage.clientWidth / LETTER);
    let [x, line] = [0, 0];
    const placed = this.#boxes.flatMap((box) => wordsIn(frame, box)).map((word) => {
      if (x + word.length > columns) [x, line] = [0, line + 1];
      x += word.length + 1;
      return { ...word, x: x - word.length - 1, line };
    });
    const before = this.#lines;
    this.#lines = Math.max(before, placed.length > 0 ? line + 1 : 0);
    // Setting its size clears it.
    Object.assign(this.#canvas, { width: columns * CELL.width, height: this.#lines * CELL.height });
    const context = this.#canvas.getContext("2d");
    for (const word of placed) {
      const size = [word.length * CELL.width, CELL.height] as const;
      context?.drawImage(picture, word.column * CELL.width, word.row * CELL.height, ...size, word.x * CELL.width, word.line * CELL.height, ...size);
    }
    return this.#lines !== before;
  }
}
