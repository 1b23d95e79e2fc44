/** A game's screen as a picture for a cover. */

import { create } from "../dom.js";

/** Five times the width of the usual mode, whose pixels are then exactly six high. */
const WIDEST = 1600;

/** A PC's monitor was 4:3 in every mode, so most modes' pixels were not square. */
export function snapshot(frame: HTMLCanvasElement): Promise<Blob | null> {
  const width = frame.width * Math.max(Math.floor(WIDEST / frame.width), 1);
  const height = Math.round((width * 3) / 4);
  // Repeating rows unevenly would make some fatter, so they are repeated evenly and then smoothed down.
  const tall = scaled(frame, width, frame.height * Math.ceil(height / frame.height), false);
  return new Promise((resolve) => {
    scaled(tall, width, height, true).toBlob(resolve, "image/png");
  });
}

function scaled(picture: HTMLCanvasElement, width: number, height: number, smooth: boolean): HTMLCanvasElement {
  const canvas = Object.assign(create("canvas"), { width, height });
  const context = canvas.getContext("2d", { alpha: false });
  if (context) context.imageSmoothingEnabled = smooth;
  context?.drawImage(picture, 0, 0, width, height);
  return canvas;
}
