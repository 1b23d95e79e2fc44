// POKETS is saved before the page stops it.

import assert from "node:assert/strict";
import { test } from "node:test";

import { gameTitle } from "./site.js";
import { button, cell, eventually, playOurs, stop, storedFiles, visit } from "./support.js";

const has = (page, column, row, colour) => eventually(async () => assert.ok((await cell(page, column, row)).includes(colour)));
const inPlay = (page) => has(page, 55, 24, "ffffff");

/** Waits until `read` gives `expected` for a record file's body. */
function saved(page, name, read, expected) {
  return eventually(async () => assert.deepEqual((await storedFiles(page, name)).map((bytes) => read(Buffer.from(bytes.slice(8)))), [expected]));
}
const savedScore = (page, score) => saved(page, "TETRIS.SV1", (body) => body.readUInt32LE(1), score);

/** Drops a piece, and waits for its points. */
async function dropOne(page) {
  const tens = await cell(page, 21, 2);
  await page.keyboard.press("Space");
  await eventually(async () => assert.notDeepEqual(await cell(page, 21, 2), tens));
}

async function start(page) {
  await gameTitle(page);
  await page.keyboard.press("Space");
  await has(page, 55, 15, "00aaaa");
}

test("My games tells of the save that Stop has made", async (t) => {
  const page = await visit(t);
  await page.locator(".shelf a[href*=POKETS]").click();
  await page.getByText("It is kept in My games").waitFor();
  await page.getByRole("link", { name: "Open", exact: true }).click();
  await button(page, "POKETS No saves yet").click();
  await start(page);
  await dropOne(page);
  await stop(page);
  await button(page, "POKETS With your saves").waitFor();
});

test("POKETS keeps its score through Stop, Back and a hidden tab", async (t) => {
  const page = await visit(t);
  await playOurs(page, "POKETS");
  await start(page);
  await dropOne(page);
  await stop(page);
  await savedScore(page, 40);

  await button(page, "Play").click();
  await start(page);
  await page.keyboard.press("Enter");
  await inPlay(page);
  await dropOne(page);
  await page.evaluate(() => {
    Object.defineProperty(document, "hidden", { value: true, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
  });
  // It is paused, so this is not the save that it makes every few seconds.
  await has(page, 57, 0, "55ff55");
  await savedScore(page, 80);

  await page.evaluate(() => delete document.hidden);
  await page.keyboard.press("Enter");
  await inPlay(page);
  await dropOne(page);
  await page.evaluate(() => history.back());
  await button(page, "Stop the game").click();
  await savedScore(page, 120);
});

test("a finished game of POKETS goes into the records on Stop, with as much of a name as was typed", async (t) => {
  const page = await visit(t);
  const lose = async () => {
    await start(page);
    await eventually(async () => {
      await page.keyboard.press("Space");
      assert.ok((await cell(page, 26, 8)).includes("aa0000"));
    });
  };
  const names = (body) => [0, 16].filter((at) => body.readUInt32LE(at) > 0).map((at) => body.toString("latin1", at + 5, at + 16).replaceAll("\0", "")).sort();

  await playOurs(page, "POKETS");
  await lose();
  await stop(page);
  await saved(page, "TETRIS.REL", names, [""]);

  await button(page, "Play").click();
  await lose();
  await has(page, 27, 17, "ffff55");
  await page.keyboard.press("Space");
  await has(page, 26, 8, "0000aa");
  await page.keyboard.type("al");
  await stop(page);
  await saved(page, "TETRIS.REL", names, ["", "al"]);
});
