/** Shows DOSBox's frames as large and as sharp as the stage allows. */

/** A whole-number scale is worth this much of the room. */
const SNAP = 0.8;

export class Screen {
  readonly #canvas: HTMLCanvasElement;
  readonly #stage: HTMLElement;
  /** The frame at its own size. */
  readonly #frame = new OffscreenCanvas(640, 400);
  #image = new ImageData(640, 400);
  /** The frame that waits for the display's next refresh. */
  #pending: Uint8Array | undefined;

  constructor(canvas: HTMLCanvasElement, stage: HTMLElement) {
    this.#canvas = canvas;
    this.#stage = stage;
    new ResizeObserver(() => {
      this.#fit();
    }).observe(stage);
  }

  /** Blanks the screen, for frames of this size. */
  reset(width = 640, height = 400): void {
    this.#frame.width = width;
    this.#frame.height = height;
    this.#image = new ImageData(width, height);
    this.#pending = undefined;
    this.#fit();
  }

  show(rgb: Uint8Array): void {
    if (!this.#pending) {
      requestAnimationFrame(() => {
        this.#refresh();
      });
    }
    this.#pending = rgb;
  }

  #refresh(): void {
    const rgb = this.#pending;
    if (!rgb) return;
    this.#pending = undefined;
    const rgba = this.#image.data;
    for (let from = 0, to = 0; to < rgba.length; from += 3, to += 4) {
      rgba[to] = rgb[from] ?? 0;
      rgba[to + 1] = rgb[from + 1] ?? 0;
      rgba[to + 2] = rgb[from + 2] ?? 0;
      rgba[to + 3] = 255;
    }
    this.#frame.getContext("2d")?.putImageData(this.#image, 0, 0);
    this.#paint();
  }

  /**
   * At a whole-number scale every pixel is an exact square. At any other, repeating pixels would make
   * some strokes of a letter fatter, so the frame is drawn at the next whole scale and smoothed down.
   */
  #fit(): void {
    const { width, height } = this.#frame;
    const across = this.#stage.clientWidth * devicePixelRatio;
    const down = this.#stage.clientHeight * devicePixelRatio;
    const most = Math.min(across / width, down / height);
    if (most === 0) return;
    const whole = Math.floor(most) >= SNAP * most;
    const scale = whole ? Math.floor(most) : most;
    const drawn = whole ? 1 : Math.ceil(scale);
    this.#canvas.width = width * drawn;
    this.#canvas.height = height * drawn;

    const css = (pixels: number): string => `${String(Math.floor(pixels) / devicePixelRatio)}px`;
    Object.assign(this.#canvas.style, {
      width: css(width * scale),
      height: css(height * scale),
      left: css((across - width * scale) / 2),
      top: css((down - height * scale) / 2),
      imageRendering: whole ? "pixelated" : "auto",
    });
    this.#paint();
  }

  #paint(): void {
    const context = this.#canvas.getContext("2d", { alpha: false });
    if (!context) return;
    context.imageSmoothingEnabled = false;
    context.drawImage(this.#frame, 0, 0, this.#canvas.width, this.#canvas.height);
  }
}
