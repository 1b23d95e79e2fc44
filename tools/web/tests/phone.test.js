import assert from "node:assert/strict";
import { test } from "node:test";

import { KEYS, LETTERS, MOUSE } from "./programs.js";
import { gameTitle } from "./site.js";
import { PHONE, button, cell, eventually, file, hasKeys, keep, play, playing, shows, single, stop, visit } from "./support.js";
import { make, workshop } from "./workshop.js";

const box = (page, selector) => page.locator(selector).boundingBox();

async function resize(page, width, height) {
  await page.setViewportSize({ width, height });
  await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))));
}

/** Each button's name and size, once it is known to be on the screen with nothing over it, and its label inside its border. */
async function reachableButtons(page) {
  const buttons = await page.locator("#play button:visible").evaluateAll((buttons) =>
    buttons.map((button) => {
      const { left, top, right, bottom, width, height } = button.getBoundingClientRect();
      const corners = [left + 6, right - 6].flatMap((x) => [top + 6, bottom - 6].map((y) => document.elementFromPoint(x, y)));
      const text = document.createRange();
      text.selectNodeContents(button);
      const inner = text.getBoundingClientRect();
      const isUnbroken = /\s/.test(button.textContent) || button.children.length > 0 || text.getClientRects().length === 1;
      const fits = isUnbroken && inner.left >= left + 2 && inner.right <= right - 2 && inner.top >= top && inner.bottom <= bottom;
      return { name: button.textContent, width, height, free: fits && corners.every((corner) => corner?.closest("button") === button) };
    }),
  );
  assert.deepEqual(buttons.filter(({ free }) => !free), []);
  return buttons;
}

test("the keys on the screen reach DOS, and Shift stays down for one key", async (t) => {
  const page = await playing(t, single("KEYS.COM", KEYS), PHONE);
  const keys = [["Left", 75], ["Right", 77], ["Up", 72], ["Down", 80], ["Space", 57], ["Tab", 15], ["Enter", 28], ["Esc", 1], ["Y", 21]];
  keys.push(["ABC"], ["P", 25], ["0", 11], ["Tab", 15], ["Fn"], ["F5", 63], ["Fn"], ["Q", 16], ["Backspace", 14]);
  for (const [name] of keys) await button(page, name).tap();
  await hasKeys(page, keys.flatMap(([, code]) => code ?? []));

  await stop(page);
  await play(page, single("LETTERS.COM", LETTERS));
  await shows(page, "blue");
  // Each game starts with the arrows.
  assert.ok(await button(page, "Left").isVisible());
  for (const name of ["ABC", "Shift", "A", "A"]) await button(page, name).tap();
  await hasKeys(page, [...Buffer.from("Aa")]);
});

test("every key is in reach and the game keeps its room, at each size and with the letters too", async (t) => {
  const page = await playing(t, single("KEYS.COM", KEYS), PHONE);
  for (const [width, height, leastWidth] of [[390, 720, 390], [360, 640, 360], [375, 553, 375], [740, 304, 400], [640, 300, 340]]) {
    await resize(page, width, height);
    for (const mode of ["keys", "letters"]) {
      const where = `${mode} at ${width}x${height}`;
      await eventually(async () => assert.ok((await box(page, "#screen")).width >= leastWidth, where));
      const buttons = await reachableButtons(page);
      assert.ok(buttons.length > (mode === "keys" ? 16 : 45), where);
      assert.deepEqual(buttons.filter((button) => button.height < 44 || button.width < 28), [], where);
      await keep(page, mode);
      await button(page, mode === "keys" ? "ABC" : "Pad").tap();
    }
  }
});

test("Make says beside the field that a start must be chosen, and brings its result into sight", async (t) => {
  const page = await workshop(t, PHONE);
  const inSight = (locator) =>
    eventually(async () => {
      const { y, height } = await locator.boundingBox();
      assert.ok(y >= 0 && y + height <= PHONE.viewport.height, `it starts at ${y}`);
    });
  await page.locator("#game-file").setInputFiles([file("A.COM", KEYS), file("B.COM", KEYS)]);
  await make(page);
  await inSight(page.locator("#game-start").getByText("It is not clear"));
  await page.locator("#game-start select").selectOption("B.COM");
  await make(page);
  await page.locator("#made-image").evaluate((image) => image.decode());
  await inSight(page.locator("#made-download"));
});

test("any game can be zoomed and moved, and one finger is still its mouse", async (t) => {
  const page = await visit(t, PHONE);
  await play(page, single("MOUSE.COM", MOUSE));
  await shows(page, "cyan");
  const browser = await page.context().newCDPSession(page);
  const touch = (type, ...xs) => browser.send("Input.dispatchTouchEvent", { type, touchPoints: xs.map((x, id) => ({ x, y: 240, id })) });
  const gesture = async (from, to) => {
    await touch("touchStart", ...from);
    for (let step = 1; step <= 10; step++) await touch("touchMove", ...from.map((x, at) => x + ((to[at] - x) * step) / 10));
    await touch("touchEnd");
  };
  await gesture([150, 210], [90, 270]);
  await eventually(async () => assert.equal(Math.round((await box(page, "#screen")).width / 360), 3));
  await gesture([20, 80], [280, 340]);
  await eventually(async () => assert.ok((await box(page, "#screen")).x > -150));
  // The right of the window now shows the left half of the game.
  await touch("touchStart", 300);
  await shows(page, "red");
  await touch("touchEnd");
  await shows(page, "blue");
  await button(page, "Zoom").tap();
  assert.equal((await box(page, "#screen")).width, 360);
});

/** Takes one of our games off the shelf, and presses `keys` on its title. */
async function ours(t, name, ...keys) {
  const page = await visit(t, PHONE);
  await page.locator(`.shelf a[href*=${name}]`).click();
  await button(page, "Play").click();
  await gameTitle(page);
  await keep(page, `${name}-title`);
  for (const key of keys) await button(page, key).tap();
  return page;
}

/** Checks that a letter is at least `least` pixels wide on an upright phone, with these columns in sight. */
async function opensOn(page, name, [first, last], least) {
  for (const [width, height] of [[390, 720], [360, 640]]) {
    await resize(page, width, height);
    await eventually(async () => {
      const [screen, window] = [await box(page, "#screen"), await box(page, "#window")];
      const letter = screen.width / 80;
      assert.ok(letter >= least, `letters are ${letter} wide at ${width}x${height}`);
      assert.ok(screen.x + first * letter >= -1 && screen.x + (last + 1) * letter <= width + 1);
      assert.ok(screen.y + 2 * letter >= window.y - 1 && screen.y + screen.height - 6 * letter <= window.y + window.height);
    });
    await keep(page, name);
  }
}

/** Checks that the letter in each of `repeated` is in a strip, and that each of `inSight` is in the window at least `least` wide. */
function readable(page, repeated, least = 0, inSight = []) {
  return eventually(async () => {
    const [screen, window] = [await box(page, "#screen"), await box(page, "#window")];
    const letter = screen.width / 80;
    assert.ok(letter >= least, `letters are ${letter} wide`);
    for (const [column, row] of inSight) {
      const [x, y] = [screen.x - window.x + column * letter, screen.y - window.y + 2 * row * letter];
      assert.ok(x >= -1 && x + letter <= window.width + 1 && y >= -1 && y + 2 * letter <= window.height + 1, `${column},${row} is out of sight`);
    }
    const strips = await page.locator(".strip:visible").evaluateAll((strips) =>
      strips.flatMap((strip) => {
        if (strip.clientWidth / (strip.width / 8) < 6.5) return [];
        return Array.from({ length: (strip.width / 8) * (strip.height / 16) }, (_, at) => {
          const { data } = strip.getContext("2d").getImageData((8 * at) % strip.width, 16 * Math.floor((8 * at) / strip.width), 8, 16);
          return Array.from({ length: 128 }, (_, at) => (new DataView(data.buffer).getUint32(4 * at) >>> 8).toString(16).padStart(6, "0")).join();
        });
      }),
    );
    for (const place of repeated) {
      const colours = await cell(page, ...place);
      assert.ok(new Set(colours).size > 1 && strips.includes(colours.join()), `${place} is not repeated`);
    }
  });
}

test("POKETS opens on its well and then on its messages, and Esc says that the game was saved", async (t) => {
  const page = await ours(t, "POKETS");
  await readable(page, [[3, 24], [34, 23], [44, 23], [75, 24]], 4.5, [[48, 10], [78, 19]]);
  await button(page, "Drop").tap();
  await opensOn(page, "POKETS", [25, 78], 6.5);
  // The score, the keys, and the line that says how to pause and leave.
  await readable(page, [[22, 2], [3, 19], [13, 22], [3, 24], [72, 24]]);
  await reachableButtons(page);
  await resize(page, 640, 300);
  await reachableButtons(page);
  await keep(page, "POKETS");
  await button(page, "Esc").tap();
  await page.getByText("Your game was saved").waitFor();
  await keep(page, "POKETS-ended");

  // Pieces that are dropped at once soon end the game, and its box is as large as can be under the letters.
  await resize(page, 360, 640);
  await button(page, "Play on").tap();
  await gameTitle(page);
  await readable(page, [[3, 23], [64, 23], [73, 23]]);
  await keep(page, "POKETS-saved");
  await resize(page, 375, 553);
  await button(page, "ABC").tap();
  await eventually(async () => {
    await page.keyboard.press("Space");
    assert.ok((await box(page, "#screen")).width / 80 >= 9);
  });
  await keep(page, "POKETS-box");
});

test("Sprout Crush opens on gems that a finger can hit", async (t) => {
  // Gems are four letters apart.
  const page = await ours(t, "SPROUT");
  await readable(page, [], 5.8, [[11, 24], [69, 24]]);
  await button(page, "Start").tap();
  await opensOn(page, "SPROUT", [3, 43], 7.5);
  await readable(page, [[48, 18], [73, 21]]);
  await button(page, "Esc").tap();
  await eventually(async () => assert.ok(await page.locator("#below").isHidden()));
  await readable(page, [], 7.5, [[7, 9], [10, 13], [39, 14]]);
  await keep(page, "SPROUT-question");
});

test("TetriBit opens on its board", async (t) => {
  const page = await ours(t, "TETRIBIT");
  await readable(page, [[4, 21], [68, 21]]);
  await button(page, "Watch").tap();
  await opensOn(page, "TETRIBIT", [1, 41], 7.5);
  await readable(page, [[45, 11], [45, 14]]);
});
