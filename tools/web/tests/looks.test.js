import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";

import { PNG } from "pngjs";

import { BRIEF, KEYS } from "./programs.js";
import { gameTitle } from "./site.js";
import { PHONE, button, cover, embed, eventually, file, focused, folder, open, play, scanCodes, shows, stop, visit } from "./support.js";

const LONG_NAME = "A_game_with_a_very_long_name_and_no_space_at_which_to_break_it";

for (const [device, options] of Object.entries({ desktop: {}, phone: PHONE })) {
  test(`every state fits the width of a ${device}, in light and dark`, async (t) => {
    const page = await visit(t, options);
    const look = async (state) => {
      for (const colorScheme of ["light", "dark"]) {
        await page.emulateMedia({ colorScheme });
        const keep = process.env.POKETS_SCREENSHOTS;
        const path = keep && join(keep, `${state}-${device}-${colorScheme}.png`);
        // One corner is enough for the test, and costs far less.
        const area = keep ? { path, fullPage: true } : { clip: { x: 0, y: 0, width: 1, height: 1 } };
        const { data } = PNG.sync.read(await page.screenshot({ ...area, scale: "css" }));
        assert.equal(data[0] > 60, colorScheme === "light", `${state} in ${colorScheme}`);
      }
      // The game's screen may be zoomed, behind its window.
      const rightmost = await page.evaluate(() =>
        Math.max(...[...document.querySelectorAll("body :not(#screen)")].map((element) => element.getBoundingClientRect().right)),
      );
      assert.ok(rightmost <= page.viewportSize().width, `${state} reaches to ${rightmost}`);
    };

    await look("home");
    await page.locator(".shelf a").first().click();
    await page.locator("#found").waitFor();
    await look("found");
    await button(page, "Play").click();
    await gameTitle(page);
    await look("playing");
    await button(page, "Saves").click();
    await look("saves");
    await button(page, "Close").click();
    await stop(page);

    const game = folder(LONG_NAME, { [`${LONG_NAME}.com`]: BRIEF, "data/1.map": "map" });
    const picture = embed(game, "long.gif");
    await open(page, picture);
    await page.getByText("2 files").click();
    await look("cartridge");
    await play(page, picture);
    await page.getByText("The program has ended").waitFor();
    await look("ended");
    await page.goBack();
    await open(page, cover("empty.png", 400, 300));
    await look("failure");

    await page.getByRole("link", { name: "Make" }).click();
    await look("make");
    await page.locator("#game-folder").setInputFiles(game);
    await page.locator("#cover-file").setInputFiles(cover("art.png", 400, 300));
    await page.getByRole("button", { name: "Make the picture" }).click();
    await page.locator("#made").waitFor();
    await look("made");
  });
}

test("the keyboard alone makes a picture, opens it, plays it and leaves", async (t) => {
  const page = await visit(t);
  const tabTo = async (id, key = "Tab") => {
    for (let presses = 0; (await focused(page)) !== id; presses++) {
      assert.ok(presses < 30, `${key} never reaches ${id}`);
      await page.keyboard.press(key);
    }
  };
  const choose = async (id, path) => {
    const chooser = page.waitForEvent("filechooser");
    await tabTo(id);
    await page.keyboard.press("Space");
    await (await chooser).setFiles(path);
  };

  await tabTo("to-make");
  await page.keyboard.press("Enter");
  await choose("game-file", file("KEYS.COM", KEYS));
  await tabTo("title");
  await page.keyboard.press("Enter");
  await eventually(async () => assert.equal(await focused(page), "made-download"));
  const [saved] = await Promise.all([page.waitForEvent("download"), page.keyboard.press("Enter")]);

  await tabTo("to-open", "Shift+Tab");
  await page.keyboard.press("Enter");
  await choose("picture-file", await saved.path());
  await eventually(async () => assert.equal(await focused(page), "found-play"));
  await page.keyboard.press("Enter");
  await shows(page, "blue");

  await page.keyboard.press("Shift+Escape");
  await tabTo("play-mute");
  await page.keyboard.press("Space");
  assert.equal(await page.locator("#play-mute").getAttribute("aria-pressed"), "true");
  await page.keyboard.press("KeyA");
  await eventually(async () => assert.deepEqual(await scanCodes(page), [30]));
  await page.keyboard.press("Shift+Escape");
  await page.keyboard.press("Enter");
  await button(page, "Keep playing").waitFor();
  await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  await page.locator("#found").waitFor();
});
