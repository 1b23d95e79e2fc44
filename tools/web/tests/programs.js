// Tiny DOS programs. Those that draw fill mode 13h's screen with one of the first sixteen colours.

const com = (...lines) => Buffer.from(lines.join("").replaceAll(" ", ""), "hex");
const dosName = (name) => Buffer.from(`${name}\0`).toString("hex");
const byte = (value) => value.toString(16).padStart(2, "0");

export const COLOURS = {
  blue: [0, 0, 170],
  green: [0, 170, 0],
  cyan: [0, 170, 170],
  red: [170, 0, 0],
  magenta: [170, 0, 170],
  white: [255, 255, 255],
};

const MODE_13H = "B81300 CD10"; // mov ax,13h; int 10h
const FILL = "6800A0 07 31FF B900FA F3AA"; // push 0A000h; pop es; xor di,di; mov cx,64000; rep stosb
const IDLE = "F4 EBFD"; // hlt; jmp back
const NEXT_KEY = "B410 CD16"; // mov ah,10h; int 16h

/** Shows one colour for ever. */
export const plain = (index) => com(MODE_13H, `B0${byte(index)}`, FILL, IDLE);

/** Shows green, and ends. */
export const BRIEF = com(MODE_13H, "B002", FILL, "B8004C CD21");

/** Black and white columns, one pixel wide. */
export const STRIPES = com(MODE_13H, "B8000F 6800A0 07 31FF B9007D F3AB", IDLE);

const keyRows = (toLength) => com(
  MODE_13H, "B001", FILL, "31DB", // xor bx,bx
  NEXT_KEY, toLength, "30ED", // xor ch,ch
  "89DF B00F F3AA 81C34001", // mov di,bx; mov al,15; rep stosb; add bx,320
  "EBEC", // jmp to the next key
);
/** Blue. Each key then paints the next of the top rows white, as many pixels as its scan code. */
export const KEYS = keyRows("88E1"); // mov cl,ah
/** The same, as many pixels as its character's code. */
export const LETTERS = keyRows("88C1"); // mov cl,al

/** Blue. The top row has a white pixel at the scan code of each key that is down. */
export const HELD = (() => {
  const code = com(
    MODE_13H, "B001", FILL,
    "B80925 BA4001 CD21", IDLE, // the keyboard's interrupt goes to 140h
  );
  const handler = com(
    "E460 89C7 83E77F", // in al,60h; di = the key
    "98 88E0 F6D0 240F AA", // al = 15 for a press, 0 for a release; stosb
    "B020 E620 CF", // end of interrupt
  );
  return Buffer.concat([code, Buffer.alloc(0x40 - code.length), handler]);
})();

/** Shows how fast the processor is, by counting for one tick of the clock: blue up to 2,400 cycles or so, green to 4,800, then cyan. */
export const SPEEDOMETER = com(
  MODE_13H, "6A40 1F", // ds = the BIOS's data
  "8B1E6C00 3B1E6C00 74FA", // wait for a tick
  "8B1E6C00 6631C0 6640 3B1E6C00 74F8", // count three instructions at a time until the next
  "6631D2 66B9E0AB0000 66F7F1 40", // al = 1 + count / 44000
  "6800A0 07 BFC07B B98002 F3AA", // fill the two middle rows
  "EBCC",
);

/** Goes into protected mode and back, as a DOS extender does, and shows blue. */
export const EXTENDER = com("FA 0F20C0 0C01 0F22C0 24FE 0F22C0 FB", MODE_13H, "B001", FILL, IDLE);

/** Blue with the pointer in the left half and cyan in the right; red or magenta with a button down. */
export const MOUSE = com(
  MODE_13H, "31C0 CD33", // reset the mouse
  "B80300 CD33", // where is it?
  "B001 81F94001 7202 B003", // al = cx < 320 ? 1 : 3
  "84DB 7404 8D4703 90", // if (bl) ax = bx + 3
  FILL, "F4 EBDB",
);

/** Blue, while the PC speaker sounds 440 Hz. */
export const TONE = com(
  MODE_13H, "B001", FILL,
  "B0B6 E643 B8980A E642 88E0 E642", // timer 2 divides by 2712
  "E461 0C03 E661", // and drives the speaker
  IDLE,
);

/**
 * Shows the colour in the first byte of `name`, or blue if there is no such file.
 * Each key goes to the next colour, and saves it there. With `once` it then ends.
 */
export function counter(name, { once = false } = {}) {
  const code = com(
    MODE_13H,
    "B8003D BA8101 CD21 720F", // open the name at 181h, or skip the reading
    "93 B43F B90100 BA8001 CD21 B43E CD21", // read a byte to 180h; close
    "A08001", FILL, NEXT_KEY, "FE068001", // show it; wait; add one
    "B43C 31C9 BA8101 CD21", // create
    "93 B440 B90100 BA8001 CD21 B43E CD21", // write; close
    once ? "CD20" : "EBD0", // end, or jmp to the showing
  );
  return Buffer.concat([code, Buffer.alloc(0x80 - code.length), com("01", dosName(name))]);
}

/** Renames OLD.DAT to NEW.DAT and makes the folder MADE. Blue the first time; red once all of that has lasted. */
export const HOUSEKEEPER = (() => {
  const code = com(
    "31ED", // xor bp,bp: counts what was done already
    "B80043 BA8001 CD21 83D500", // OLD.DAT is gone
    "B80043 BA8801 CD21 F5 83D500", // NEW.DAT is there
    "B439 BA9001 CD21 83D500", // MADE cannot be made again
    "B456 BA8001 BF8801 CD21", // rename
    MODE_13H, "8D4601", FILL, IDLE, // colour 1 + bp
  );
  return Buffer.concat([code, Buffer.alloc(0x80 - code.length), com(...["OLD.DAT", "NEW.DAT", "MADE"].map(dosName))]);
})();

/** Shows the colour whose number is the year of the file YEAR.DAT, less 1980. */
export const YEAR = (() => {
  const code = com(
    MODE_13H,
    "B8003D BA4001 CD21", // open the name at 140h
    "93 B80057 CD21", // ask for its date
    "88F0 D0E8", FILL, IDLE, // mov al,dh; shr al,1
  );
  return Buffer.concat([code, Buffer.alloc(0x40 - code.length), com(dosName("YEAR.DAT"))]);
})();

/** `program`, which must use no addresses of its own, as an EXE. */
export function exe(program) {
  const header = Buffer.alloc(32);
  const length = header.length + program.length;
  [0x5a4d, length % 512, Math.ceil(length / 512), 0, 2, 0x100, 0x100, 0, 0x1000, 0, 0, 0, 0x1c].forEach((word, at) =>
    header.writeUInt16LE(word, 2 * at),
  );
  return Buffer.concat([header, program]);
}

/** A `counter` that saves in the root of the drive that it lies on, which it reads from its own path. */
export function besideItself(name) {
  const program = counter(`?:\\${name}`);
  const findDrive = com(
    "8E062C00 31FF", // mov es,[2Ch]; xor di,di
    "47 26833D00 75F9", // to the end of the environment
    "268A4504 A28101", // its path's first letter goes before the name
  );
  return Buffer.concat([findDrive, program.subarray(0, 0x80 - findDrive.length), program.subarray(0x80)]);
}
