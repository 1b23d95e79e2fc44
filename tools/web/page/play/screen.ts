/** Shows DOSBox's frames as large and as sharp as the stage allows, whole or in part. */

import { create, find } from "../dom.js";
import { type Area, type Size, fit, move } from "./camera.js";
import type { Box, Scene } from "./our-games.js";
import { Strip } from "./strip.js";
import { CELL, hasSign, isText } from "./text-screen.js";

/** Where a whole text screen would be narrower than this, in CSS pixels, our games show the part that matters. */
const SMALL = 560;

export class Screen {
  readonly #canvas = find("#screen", HTMLCanvasElement);
  readonly #window = find("#window", HTMLElement);
  readonly #stage = find("#stage", HTMLElement);
  readonly #above = new Strip(find("#above", HTMLCanvasElement));
  readonly #below = new Strip(find("#below", HTMLCanvasElement));
  /** The frame at its own size. */
  readonly frame = create("canvas");
  #image = new ImageData(640, 400);
  /** The frame that waits for the display's next refresh. */
  #pending: Uint8Array | undefined;
  #shown: Uint8Array = new Uint8Array();

  #scenes: Scene[] = [];
  #scene: Scene | undefined;
  /** What is shown: the scene's part, the whole frame, or the frame where the player has put it. */
  #wish: "scene" | "whole" | Area = "scene";
  #placed: Area = { x: 0, y: 0, width: 1, height: 1 };
  #zoomed = false;

  /** Told whether a part of the frame is out of sight. */
  onZoom: (zoomed: boolean) => void = () => undefined;

  constructor() {
    new ResizeObserver(() => {
      this.#place();
    }).observe(this.#stage);
  }

  /** Blanks the screen for a new game. */
  begin(scenes: Scene[]): void {
    this.#scenes = scenes;
    this.#wish = "scene";
    this.resize(640, 400);
  }

  /** Blanks the screen, for frames of this size. */
  resize(width: number, height: number): void {
    Object.assign(this.frame, { width, height });
    this.#image = new ImageData(width, height);
    // A clear frame would let the last one show through.
    this.frame.getContext("2d")?.fillRect(0, 0, width, height);
    this.#pending = this.#scene = undefined;
    this.#place();
  }

  show(rgb: Uint8Array): void {
    if (!this.#pending) {
      requestAnimationFrame(() => {
        this.#refresh();
      });
    }
    this.#pending = rgb;
  }

  /** Goes between the whole frame and a closer look. */
  toggleZoom(): void {
    const wasZoomed = this.#zoomed;
    this.#wish = wasZoomed ? "whole" : "scene";
    this.#place();
    if (wasZoomed || this.#zoomed) return;
    const { left, top, width, height } = this.#window.getBoundingClientRect();
    const middle: [number, number] = [left + width / 2, top + height / 2];
    this.move(2, middle, middle);
  }

  /** Enlarges the frame around the point `from`, and moves that `to` another. Both are as pointer events give them. */
  move(factor: number, from: [number, number], to: [number, number]): void {
    if (factor === 1 && !this.#zoomed) return;
    const { left, top } = this.#window.getBoundingClientRect();
    const inside = ([x, y]: [number, number]): [number, number] => [(x - left) * devicePixelRatio, (y - top) * devicePixelRatio];
    this.#wish = move(this.#placed, sizeOf(this.#window), factor, inside(from), inside(to));
    this.#place();
  }

  #refresh(): void {
    const rgb = this.#pending;
    if (!rgb) return;
    [this.#pending, this.#shown] = [undefined, rgb];
    const rgba = this.#image.data;
    for (let from = 0, to = 0; to < rgba.length; from += 3, to += 4) {
      rgba[to] = rgb[from] ?? 0;
      rgba[to + 1] = rgb[from + 1] ?? 0;
      rgba[to + 2] = rgb[from + 2] ?? 0;
      rgba[to + 3] = 255;
    }
    this.frame.getContext("2d")?.putImageData(this.#image, 0, 0);

    const scene = isText(rgb) ? this.#scenes.find(({ sign }) => !sign || hasSign(rgb, sign)) : undefined;
    if (scene === this.#scene) {
      if (this.#drawStrips()) this.#place();
      else this.#paint();
      return;
    }
    this.#scene = scene;
    // A look around one scene is no reason to miss the next.
    if (this.#wish !== "whole") this.#wish = "scene";
    this.#place();
  }

  #place(): void {
    const frame = { x: 0, y: 0, width: this.#image.width, height: this.#image.height };
    const stage = sizeOf(this.#stage);
    if (stage.width === 0 || stage.height === 0) return;
    const whole = fit(frame, frame, stage, false);
    const small = whole.width < SMALL * devicePixelRatio;
    const scene = small && this.#wish !== "whole" ? this.#scene : undefined;
    // The strips take their room from the window, so on a phone's side the whole frame is larger.
    this.#showStrips(scene);
    const part = scene && pixels(scene.box);
    const close = part && fit(part, frame, sizeOf(this.#window), false).width > whole.width - 1;
    if (!close) this.#showStrips(undefined);

    const window = sizeOf(this.#window);
    if (typeof this.#wish === "string") this.#placed = fit(close ? part : frame, frame, window, !small);
    else this.#placed = move(this.#wish, window, 1, [0, 0], [0, 0]);
    const { x, y, width, height } = this.#placed;
    this.#zoomed = width > window.width + 1 || height > window.height + 1;
    this.onZoom(this.#zoomed);

    // At a whole-number scale every pixel is an exact square. At any other, repeating pixels would make
    // some strokes of a letter fatter, so the frame is drawn at the next whole scale and smoothed down.
    const scale = width / frame.width;
    const drawn = Number.isInteger(scale) ? 1 : Math.min(Math.ceil(scale), Math.floor(4096 / frame.width));
    if (this.#canvas.width !== frame.width * drawn || this.#canvas.height !== frame.height * drawn) {
      Object.assign(this.#canvas, { width: frame.width * drawn, height: frame.height * drawn });
    }
    const css = (length: number): string => `${String(Math.round(length) / devicePixelRatio)}px`;
    const imageRendering = Number.isInteger(scale) ? "pixelated" : "auto";
    Object.assign(this.#canvas.style, { left: css(x), top: css(y), width: css(width), height: css(height), imageRendering });
    this.#paint();
  }

  #showStrips(scene: Scene | undefined): void {
    this.#above.take(scene?.above);
    this.#below.take(scene?.below);
    this.#drawStrips();
  }

  /** Says whether they need other room than before. */
  #drawStrips(): boolean {
    return [this.#above, this.#below].map((strip) => strip.draw(this.#shown, this.frame, this.#stage)).includes(true);
  }

  #paint(): void {
    const context = this.#canvas.getContext("2d", { alpha: false });
    if (!context) return;
    context.imageSmoothingEnabled = false;
    context.drawImage(this.frame, 0, 0, this.#canvas.width, this.#canvas.height);
  }
}

function sizeOf(element: HTMLElement): Size {
  return { width: element.clientWidth * devicePixelRatio, height: element.clientHeight * devicePixelRatio };
}

function pixels([column, row, columns, rows]: Box): Area {
  return { x: column * CELL.width, y: row * CELL.height, width: columns * CELL.width, height: rows * CELL.height };
}
