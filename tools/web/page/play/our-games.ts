/** What the page knows of POKETS, Sprout Crush and TetriBit: which part of each screen matters on a phone, and how they save. */

/** In the columns and rows of a text screen. */
export type Box = [column: number, row: number, columns: number, rows: number];

/** A cell of a text screen that has one of these colours in it. */
export type Sign = [column: number, row: number, ...colours: number[]];

/** A key that brings a game nearer to being saved, when the screen has all of these signs. */
export interface Step {
  when: Sign[];
  press: string;
  /** What the screen shows once the key has done its work. */
  until: Sign;
}

/** One of a game's screens. */
export interface Scene {
  /** What it is known by. The last needs nothing. */
  sign?: Sign;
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
  /** The others save all that they keep as soon as they have it. */
  saving?: Step[];
}

const NAVY = 0x0000aa;
const MAROON = 0xaa0000;
const PURPLE = 0xaa00aa;
const TEAL = 0x00aaaa;
const GREY = 0xaaaaaa;
const WHITE = 0xffffff;
const DIM = 0x555555;
const YELLOW = 0xffff55;
const GREEN = 0x55ff55;

/** By the program's name. */
const OUR_GAMES = new Map<string, OurGame>([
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
      saving: [
        // A pause saves the game. A lost one goes on to its name, and from there into the records.
        { when: [[55, 15, TEAL], [3, 24, WHITE]], press: "KeyP", until: [57, 0, GREEN] },
        { when: [[26, 8, MAROON]], press: "Space", until: [27, 14, GREY] },
        { when: [[26, 8, NAVY], [27, 14, GREY]], press: "Enter", until: [48, 10, TEAL] },
      ],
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

/** The game that the program at `path` is, if it is ours. */
export function ourGame(path: string | undefined): OurGame | undefined {
  return OUR_GAMES.get(path?.replace(/.*[/\\]/, "").toUpperCase() ?? "");
}
