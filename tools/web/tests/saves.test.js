import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { unzipSync, zipSync } from "fflate";

import { HOUSEKEEPER, counter, plain } from "./programs.js";
import { button, cartridge, download, drop, file, play, playing, shows, single, stop, stored, visit } from "./support.js";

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
  const notice = await page.locator("#play-notice span").textContent();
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

test("a new version can start afresh", async (t) => {
  const page = await visit(t);
  await goesThrough(page, cartridge("fresh-1.0", QUEST), "green", "cyan");
  await play(page, cartridge("fresh-1.1", { ...QUEST, "readme.txt": "new" }));
  await shows(page, "cyan");
  for (const name of ["Start afresh", "Delete the ticked files", "Delete"]) await button(page, name).click();
  await shows(page, "green");
});

test("only one tab plays a game at a time, in whichever version", async (t) => {
  const first = await playing(t, single("RECORD.COM", PROGRAMS["RECORD.COM"]));
  await first.keyboard.press("Space");
  const second = await first.context().newPage();
  await second.goto(first.url());
  await play(second, single("RECORD.COM", Buffer.concat([PROGRAMS["RECORD.COM"], Buffer.from("newer")])));
  await second.getByText("This game is being played in another tab").waitFor();
  await stop(first);
  await button(second, "Try again").click();
  await shows(second, "green");
});

test("saves are asked to last, and can be downloaded, deleted and loaded again", async (t) => {
  const page = await visit(t);
  await play(page, cartridge("quest", QUEST));
  await shows(page, "green");
  await page.evaluate(() => void (navigator.storage.persist = async () => (window.lasting = true)));
  await page.keyboard.press("Space");
  await stored(page, "LEVEL.DAT", 3);
  assert.ok(await page.evaluate(() => window.lasting));

  await button(page, "Saves").click();
  const { name, bytes } = await download(page, "#saves-download");
  assert.deepEqual([...unzipSync(bytes)["C/BIN/LEVEL.DAT"]], [3]);
  for (const name of ["Delete the ticked files", "Delete"]) await button(page, name).click();
  await shows(page, "green");

  await button(page, "Saves").click();
  await page.locator("#saves-load").setInputFiles(file("other.zip", zipSync({ "GAME.COM": plain(1) })));
  await page.getByText("This file is not a ZIP of saves").waitFor();
  await drop(page, file(name, bytes));
  await page.getByText("from “quest saves.zip”").waitFor();
  await button(page, "Load").click();
  await shows(page, "cyan");
});

test("a failing database is reported while it fails, and costs no save", async (t) => {
  const page = await visit(t);
  const failFor = (times) => page.evaluate((times) => (window.failures = times), times);
  await page.evaluate(() => {
    const open = indexedDB.open.bind(indexedDB);
    indexedDB.open = (...args) => {
      if (window.failures-- > 0) throw new Error("denied");
      return open(...args);
    };
  });
  const warning = page.locator("#play-failure");
  await failFor(Infinity);
  await play(page, single("BESIDE.COM", PROGRAMS["BESIDE.COM"]));
  await shows(page, "blue");
  await page.keyboard.press("Space");
  await shows(page, "green");
  await warning.getByText("Saves are not being kept (denied)").waitFor();
  await failFor(0);
  await warning.waitFor({ state: "hidden" });
  await stored(page, "BEST.REL", 2);
  await stop(page);

  // A game that had to start without its saves must not write over them.
  await failFor(Infinity);
  await button(page, "Play").click();
  await shows(page, "blue");
  await failFor(0);
  await warning.getByText("could not be read").waitFor();
  await stop(page);

  await failFor(1);
  await button(page, "Play").click();
  await shows(page, "green");
});
