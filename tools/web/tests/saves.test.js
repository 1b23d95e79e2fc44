import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { unzipSync, zipSync } from "fflate";

import { HOUSEKEEPER, besideItself, counter, plain } from "./programs.js";
import { button, cartridge, download, drop, embed, file, play, playing, shows, single, stop, stored, storedFiles, visit, zipped } from "./support.js";

const QUEST = { "bin/quest.com": counter("level.dat"), "bin/level.dat": "\x02", "map.dat": "map", "setup.com": plain(1) };
const HOUSE = { "KEEP.COM": HOUSEKEEPER, "OLD.DAT": "old" };
const PROGRAMS = { "RECORD.COM": counter("C:\\DOS\\BEST.REL"), "BESIDE.COM": besideItself("BEST.REL") };
const named = (news) => ({ "GAME.COM": counter("SAVE.DAT"), "NEWS.TXT": news, "POKETS.INI": "name = Caves" });

/** Plays a picture, which must show the first colour, and saves each of the others in turn. */
async function goesThrough(page, picture, ...colours) {
  await play(page, picture);
  return goesOn(page, ...colours);
}

/** The same, after an answer to the question whether to copy saves. */
async function answers(page, picture, answer, ...colours) {
  await play(page, picture);
  await button(page, answer).click();
  return goesOn(page, ...colours);
}

async function goesOn(page, first, ...others) {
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

test("what looks like a new version is asked about once, and the same files are the same game", async (t) => {
  const page = await visit(t);
  assert.doesNotMatch(await goesThrough(page, cartridge("quest-1.0", QUEST), "green", "cyan"), /copy/);
  // The game now lies one folder deeper.
  const moved = Object.fromEntries(Object.entries(QUEST).map(([path, contents]) => [`quest/${path}`, contents]));
  const second = cartridge("quest-1.1", { ...moved, "readme.txt": "new" });
  // To leave is no answer.
  await play(page, second);
  await page.getByText('a new version of "quest", which has saved LEVEL.DAT').waitFor();
  await button(page, "Stop").click();
  assert.match(await answers(page, second, "Copy the saves", "cyan", "red"), /copy/);
  await goesThrough(page, second, "red");

  const third = cartridge("quest-1.2", { ...QUEST, "readme.txt": "newer" });
  await answers(page, third, "Start without them", "green");
  await goesThrough(page, third, "green");
  await goesThrough(page, cartridge("renamed", QUEST), "cyan");
});

test("saves follow a named game to a new version and back, unasked", async (t) => {
  const page = await visit(t);
  const [older, newer] = ["1", "2"].map((news) => embed(file(`v${news}.com`, Buffer.concat([counter("SAVE.DAT"), Buffer.from(news)])), `v${news}.gif`, "--name", "Caves"));
  await goesThrough(page, older, "blue", "green");
  await goesThrough(page, newer, "green", "cyan");
  await goesThrough(page, older, "cyan");
  // What has been deleted does not come back with the other version.
  await play(page, older);
  await shows(page, "cyan");
  for (const name of ["Saves", "Delete the ticked files", "Delete"]) await button(page, name).click();
  await goesOn(page, "blue");
  await goesThrough(page, newer, "blue");
  await goesThrough(page, newer, "blue");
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

/** A visit to a browser that has what `release` stored. */
async function visitAfter(t, release) {
  const page = await visit(t);
  await page.evaluate(async ({ versions, changes }) => {
    const opening = indexedDB.open("pokets", 1);
    opening.onupgradeneeded = () => {
      const [played, changed] = [["versions", "key"], ["changes", "path"]].map(([name, keyPath]) => opening.result.createObjectStore(name, { keyPath }));
      for (const version of versions) played.put(version);
      for (const change of changes) changed.put({ ...change, bytes: change.bytes && new Uint8Array(change.bytes) });
    };
    await new Promise((resolve) => (opening.onsuccess = resolve));
  }, JSON.parse(readFileSync(new URL(`${release}-saves.json`, import.meta.url))));
  return page;
}

test("every save that the release aa12019 left in a browser is found", async (t) => {
  const page = await visitAfter(t, "aa12019");
  await goesThrough(page, single("RECORD.COM", PROGRAMS["RECORD.COM"]), "green");
  await play(page, single("BESIDE.COM", counter("E:\\BEST.REL")));
  await button(page, "Saves").click();
  await page.getByText("C:\\BEST.REL").waitFor();
  await button(page, "Close").click();
  await goesOn(page, "blue");
  await answers(page, cartridge("quest-1.2", { ...QUEST, "more.dat": "new" }), "Copy the saves", "cyan", "red");
  await goesThrough(page, cartridge("quest-1", QUEST), "cyan");
  await goesThrough(page, cartridge("house", HOUSE), "red");
});

test("every save that the release 4aca7a2 left in a browser is found, and its shared drive stays as it was", async (t) => {
  const page = await visitAfter(t, "4aca7a2");
  const record = single("RECORD.COM", PROGRAMS["RECORD.COM"]);
  await goesThrough(page, record, "green", "cyan");
  await goesThrough(page, record, "cyan");
  assert.deepEqual(await storedFiles(page, "shared/DOS/BEST.REL"), [[2]]);
  await goesThrough(page, single("NEAR.COM", besideItself("NEAR.DAT")), "cyan");
  await goesThrough(page, cartridge("caves1", named("1")), "green");
  await goesThrough(page, cartridge("caves2", named("2")), "cyan");
  await goesThrough(page, zipped("chosen", { "A.COM": plain(5), "B.COM": counter("B.DAT"), ".env": Buffer.from("secret") }), "green");
  await goesThrough(page, cartridge("moved", { "MOVED.COM": counter("M.DAT") }, "--folder", "a/b"), "green");
});

test("a new version can start afresh", async (t) => {
  const page = await visit(t);
  await goesThrough(page, cartridge("caves1", named("1")), "blue", "green");
  await play(page, cartridge("caves2", named("2")));
  await shows(page, "green");
  for (const name of ["Start afresh", "Delete the ticked files", "Delete"]) await button(page, name).click();
  await shows(page, "blue");
});

test("only one tab plays a game at a time, in whichever version", async (t) => {
  const first = await playing(t, cartridge("caves1", named("1")));
  await first.keyboard.press("Space");
  await stored(first, "SAVE.DAT", 2);
  const second = await first.context().newPage();
  await second.goto(first.url());
  await play(second, cartridge("caves2", named("2")));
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

test("what a game writes to our own drive is kept", async (t) => {
  const page = await visit(t);
  await play(page, cartridge("stray", { "GO.BAT": "echo 8>y:\\LOST\r\nblue\r\n", "BLUE.COM": plain(1) }, "--start", "go"));
  await stored(page, "/RESCUED/LOST", "8".charCodeAt(0));
  await stop(page);
  await button(page, "Play").click();
  await stored(page, "/RESCUED.2/LOST", "8".charCodeAt(0));
});
