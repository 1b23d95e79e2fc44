/** What the page knows of POKETS, Sprout Crush and TetriBit: their buttons, which part of each screen matters on a phone, and how they save. */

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
  /** Text from outside the box, which is repeated above it and below it. */
  above?: Box[];
  below?: Box[];
}

export interface OurGame {
  /** As a `buttons` setting has them. */
  buttons: string;
  /** Whether the pad has only four directions, because a stray arrow would cost the player something. */
  straight?: boolean;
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

/** Of POKETS: the well with the pockets; and the score, the level, the next prize and what this drop wins. */
const WELL: Box = [25, 0, 54, 24];
const STANDING: Box[] = [[3, 2, 21, 2], [3, 8, 21, 2], [3, 14, 21, 3]];

/** By the program's name. */
const OUR_GAMES = new Map<string, OurGame>([
  [
    "POKETS.EXE",
    {
      buttons: "Space:Drop, Down:Rotate, Tab:Lower, P:Pause, 1, 2, 3, 4, 5, 6, 7, 8, 9, 0, H:Hint, N:New",
      straight: true,
      scenes: [
        // A message, or the box in which a name is typed.
        { sign: [26, 8, NAVY, MAROON, PURPLE], box: [24, 6, 32, 14], below: [[57, 0, 23, 1]] },
        // A pause has a grey bar at the bottom.
        { sign: [1, 24, GREY], box: WELL, above: STANDING, below: [[0, 24, 80, 1]] },
        { sign: [55, 15, TEAL], box: WELL, above: STANDING, below: [[3, 19, 21, 4], [0, 24, 80, 1]] },
        { box: [0, 0, 80, 22], below: [[0, 22, 80, 3]] },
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
      buttons: "Space:Pick, Enter:Start, Y:Yes, N:No, H:Hint",
      scenes: [
        // The result, the play, the question whether to abandon it, and the menu.
        { sign: [46, 19, YELLOW, GREEN], box: [45, 0, 34, 23], below: [[0, 23, 80, 1]] },
        { sign: [46, 19, DIM], box: [3, 1, 41, 22], above: [[48, 2, 28, 3]], below: [[48, 18, 28, 4], [0, 23, 80, 1]] },
        { sign: [46, 2, DIM], box: [3, 1, 41, 22] },
        { box: [10, 0, 61, 25] },
      ],
      mouse: true,
    },
  ],
  [
    "TETRIBIT.EXE",
    {
      buttons: "Enter:Watch, Space:Pause",
      scenes: [
        // The tenth of a row keeps the last one whole when the screen is moved to the nearest pixel.
        { sign: [43, 5, DIM], box: [1, 1, 41, 21.1], above: [[45, 4, 29, 4]], below: [[45, 11, 29, 4], [43, 16, 37, 6], [0, 22, 80, 3]] },
        { box: [0, 0, 80, 19], below: [[4, 21, 73, 1]] },
      ],
      mouse: false,
    },
  ],
]);

/** The game that the program at `path` is, if it is ours. */
export function ourGame(path: string | undefined): OurGame | undefined {
  return OUR_GAMES.get(path?.replace(/.*[/\\]/, "").toUpperCase() ?? "");
}
