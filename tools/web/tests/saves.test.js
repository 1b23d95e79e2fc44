import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { HOUSEKEEPER, counter, plain } from "./programs.js";
import { button, cartridge, play, playing, shows, single, stop, stored, visit } from "./support.js";

const QUEST = { "bin/quest.com": counter("level.dat"), "bin/level.dat": "\x02", "map.dat": "map", "setup.com": plain(1) };
const HOUSE = { "KEEP.COM": HOUSEKEEPER, "OLD.DAT": "old" };
const PROGRAMS = { "RECORD.COM": counter("C:\\DOS\\BEST.REL"), "BESIDE.COM": counter("E:\\BEST.REL") };

/** Plays a picture, which must show the first colour, and saves each of the others in turn. */
async function goesThrough(page, picture, first, ...others) {
  await play(page, picture);
  await shows(page, first);
  for (const colour of others) {
    await page.keyboard.press("Space");
    await shows(page, colour);
  }
  const notice = await page.locator("#play-notice").innerText();
  await stop(page);
  return notice;
}

test("records in C:\\DOS and saves beside a program outlast a reload", async (t) => {
  for (const [name, program] of Object.entries(PROGRAMS)) {
    const picture = single(name, program);
    const page = await playing(t, picture);
    await page.keyboard.press("Space");
    await stored(page, "BEST.REL", 2);
    await page.reload();
    await goesThrough(page, picture, "green");
  }
});

test("a new version starts with a copy of the saves and says so, and the same files are the same game", async (t) => {
  const page = await visit(t);
  assert.doesNotMatch(await goesThrough(page, cartridge("quest-1.0", QUEST), "green", "cyan"), /copy/);
  // The game now lies one folder deeper.
  const moved = Object.fromEntries(Object.entries(QUEST).map(([path, contents]) => [`quest/${path}`, contents]));
  const second = cartridge("quest-1.1", { ...moved, "readme.txt": "new" });
  assert.match(await goesThrough(page, second, "cyan", "red"), /copy/);
  await goesThrough(page, cartridge("renamed", QUEST), "cyan");
});

test("two games with one program's name and one driver keep their own saves", async (t) => {
  const page = await visit(t);
  const game = (name) => cartridge(name, { "GAME.COM": Buffer.concat([counter("SAVE.DAT"), Buffer.from(name)]), "SOUND.DRV": "same" });
  await goesThrough(page, game("rockets"), "blue", "green");
  await goesThrough(page, game("dungeon"), "blue");
});

test("a renamed file and a new folder last too", async (t) => {
  const page = await playing(t, cartridge("house", HOUSE));
  await stop(page);
  await button(page, "Play").click();
  await shows(page, "red");
});

test("every save that the release aa12019 left in a browser is found", async (t) => {
  const page = await visit(t);
  await page.evaluate(async ({ versions, changes }) => {
    const opening = indexedDB.open("pokets", 1);
    opening.onupgradeneeded = () => {
      const [played, changed] = [["versions", "key"], ["changes", "path"]].map(([name, keyPath]) => opening.result.createObjectStore(name, { keyPath }));
      for (const version of versions) played.put(version);
      for (const { path, bytes } of changes) changed.put({ path, bytes: bytes && new Uint8Array(bytes) });
    };
    await new Promise((resolve) => (opening.onsuccess = resolve));
  }, JSON.parse(readFileSync(new URL("aa12019-saves.json", import.meta.url))));

  for (const [name, program] of Object.entries(PROGRAMS)) await goesThrough(page, single(name, program), "green");
  await goesThrough(page, cartridge("quest-1.2", { ...QUEST, "more.dat": "new" }), "cyan", "red");
  await goesThrough(page, cartridge("quest-1", QUEST), "cyan");
  await goesThrough(page, cartridge("house", HOUSE), "red");
});

test("without storage the game plays, and the page says that saves are lost", async (t) => {
  const page = await visit(t);
  await page.evaluate(() => {
    indexedDB.open = () => {
      throw new Error("denied");
    };
  });
  await play(page, single("BLUE.COM", plain(1)));
  await shows(page, "blue");
  assert.match(await page.locator("#play-failure").innerText(), /Saves are not being kept \(denied\)/);
});
