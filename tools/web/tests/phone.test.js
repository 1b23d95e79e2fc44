import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";

import { KEYS, LETTERS, MOUSE } from "./programs.js";
import { gameTitle } from "./site.js";
import { PHONE, button, eventually, file, hasKeys, play, playing, shows, single, stop, visit } from "./support.js";
import { make, workshop } from "./workshop.js";

const box = (page, selector) => page.locator(selector).boundingBox();

async function resize(page, width, height) {
  await page.setViewportSize({ width, height });
  await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))));
}

async function keep(page, state) {
  const { width, height } = page.viewportSize();
  const folder = process.env.POKETS_SCREENSHOTS;
  if (folder) await page.screenshot({ path: join(folder, `${state}-${width}x${height}.png`) });
}

/** Each button's name and size, once it is known to be on the screen with nothing over it. */
async function reachableButtons(page) {
  const buttons = await page.locator("#play button:visible").evaluateAll((buttons) =>
    buttons.map((button) => {
      const { left, top, right, bottom, width, height } = button.getBoundingClientRect();
      const corners = [left + 1, right - 1].flatMap((x) => [top + 1, bottom - 1].map((y) => document.elementFromPoint(x, y)));
      return { name: button.textContent, width, height, free: corners.every((corner) => corner === button) };
    }),
  );
  assert.deepEqual(buttons.filter(({ free }) => !free), []);
  return buttons;
}

test("the keys on the screen reach DOS, and Shift stays down for one key", async (t) => {
  const page = await playing(t, single("KEYS.COM", KEYS), PHONE);
  const keys = [["Left", 75], ["Right", 77], ["Up", 72], ["Down", 80], ["Space", 57], ["Tab", 15], ["Enter", 28], ["Esc", 1], ["P", 25], ["0", 11]];
  keys.push(["Fn"], ["F5", 63], ["ABC"], ["Q", 16], ["Backspace", 14]);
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
  for (const [width, height, leastWidth] of [[390, 720, 390], [360, 640, 360], [375, 553, 375], [740, 304, 400]]) {
    await resize(page, width, height);
    for (const mode of ["keys", "letters"]) {
      const where = `${mode} at ${width}x${height}`;
      await eventually(async () => assert.ok((await box(page, "#screen")).width >= leastWidth, where));
      const buttons = await reachableButtons(page);
      assert.ok(buttons.length > 25, where);
      assert.deepEqual(buttons.filter((button) => button.height < 44 || button.width < 28), [], where);
      await button(page, "ABC").tap();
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

test("POKETS opens on its well and then on its messages, and Esc says that the game was saved", async (t) => {
  const page = await ours(t, "POKETS", "Space");
  await opensOn(page, "POKETS", [25, 78], 6.5);
  await resize(page, 740, 304);
  await keep(page, "POKETS");
  await button(page, "Esc").tap();
  await page.getByText("Your game was saved").waitFor();
  await keep(page, "POKETS-ended");

  // Pieces that are dropped at once soon end the game, and its box is as large as can be under the letters.
  await resize(page, 375, 553);
  await button(page, "Play on").tap();
  await button(page, "ABC").tap();
  await gameTitle(page);
  await eventually(async () => {
    await page.keyboard.press("Space");
    assert.ok((await box(page, "#screen")).width / 80 >= 9);
  });
  await keep(page, "POKETS-box");
});

test("Sprout Crush opens on gems that a finger can hit", async (t) => {
  // Gems are four letters apart.
  await opensOn(await ours(t, "SPROUT", "Enter"), "SPROUT", [3, 43], 7.5);
});

test("TetriBit opens on its board", async (t) => {
  await opensOn(await ours(t, "TETRIBIT", "Enter"), "TETRIBIT", [1, 41], 7.5);
});
