/** What the page knows of POKETS, Sprout Crush and TetriBit: which part of each screen matters on a phone. */

/** In the columns and rows of a text screen. */
export type Box = [column: number, row: number, columns: number, rows: number];

/** One of a game's screens. */
export interface Scene {
  /** It is known by a cell whose middle has one of these colours from top to bottom. The last needs none. */
  sign?: [column: number, row: number, ...colours: number[]];
  box: Box;
  /** Lines from outside the box, which are repeated above it. */
  insets?: Box[];
}

export interface OurGame {
  scenes: Scene[];
  /** Whether one finger is the mouse. Otherwise it moves the view. */
  mouse: boolean;
  /** The files that hold a game to go on with. */
  savedGame?: RegExp;
}

const NAVY = 0x0000aa;
const MAROON = 0xaa0000;
const PURPLE = 0xaa00aa;
const TEAL = 0x00aaaa;
const DIM = 0x555555;
const YELLOW = 0xffff55;
const GREEN = 0x55ff55;

/** By the program's name. */
export const OUR_GAMES = new Map<string, OurGame>([
  [
    "POKETS.EXE",
    {
      scenes: [
        // A message, or the box in which a name is typed.
        { sign: [26, 8, NAVY, MAROON, PURPLE], box: [24, 6, 32, 14] },
        { sign: [55, 15, TEAL], box: [25, 0, 54, 25], insets: [[3, 2, 21, 2], [3, 8, 21, 2]] },
        { box: [3, 0, 60, 25] },
      ],
      mouse: false,
      savedGame: /\/TETRIS\.SV\d$/,
    },
  ],
  [
    "SPROUT.EXE",
    {
      scenes: [
        { sign: [46, 19, YELLOW, GREEN], box: [45, 0, 34, 24] },
        { sign: [46, 19, DIM], box: [3, 1, 41, 22], insets: [[48, 2, 28, 3]] },
        { box: [11, 0, 60, 25] },
      ],
      mouse: true,
    },
  ],
  [
    "TETRIBIT.EXE",
    {
      scenes: [{ sign: [43, 5, DIM], box: [1, 1, 41, 21], insets: [[45, 4, 29, 4]] }, { box: [2, 0, 60, 25] }],
      mouse: false,
    },
  ],
]);

export const CELL = { width: 8, height: 16 };

/** Which of `scenes` a frame shows. */
export function sceneOf(scenes: Scene[], { width, height, data }: ImageData): Scene | undefined {
  if (width !== 80 * CELL.width || height !== 25 * CELL.height) return undefined;
  return scenes.find(({ sign }) => {
    if (!sign) return true;
    const [column, row, ...colours] = sign;
    // No letter reaches both the top and the bottom of its cell.
    return [0, CELL.height - 1].every((line) => {
      const at = 4 * ((row * CELL.height + line) * width + column * CELL.width + 3);
      return colours.includes(new DataView(data.buffer).getUint32(at) >>> 8);
    });
  });
}
