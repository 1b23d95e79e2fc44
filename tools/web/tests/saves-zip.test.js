// The Saves dialog, and the ZIPs that it writes and loads.

import assert from "node:assert/strict";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

import { unzipSync, zipSync } from "fflate";

import { counter, plain } from "./programs.js";
import { button, cartridge, download, drop, file, play, playing, shows, single, stop, stored } from "./support.js";

const QUEST = { "bin/quest.com": counter("level.dat"), "bin/level.dat": "\x02", "map.dat": "map", "setup.com": plain(1) };
const fixture = (name) => fileURLToPath(new URL(`4aca7a2/${name}`, import.meta.url));
const question = (page) => page.locator("#question[open]").innerText();
const choose = (page, zip) => page.locator("#saves-load").setInputFiles(zip);

async function goOn(page, colour) {
  await page.waitForFunction(() => document.activeElement.id === "screen");
  await page.keyboard.press("Space");
  await shows(page, colour);
}

/** The path of a ZIP of the running game's saves. */
async function downloaded(page, name) {
  await button(page, "Saves").click();
  const zip = await download(page, "#saves-download");
  await button(page, "Close").click();
  return file(name ?? zip.name, zip.bytes);
}

test("loading one lone program's ZIP leaves another's record alone", async (t) => {
  const [one, other] = ["ONE", "OTHER"].map((name) => single(`${name}.COM`, counter(`C:\\DOS\\${name}.REL`)));
  const page = await playing(t, other);
  await goOn(page, "green");
  await stop(page);
  await play(page, one);
  await shows(page, "blue");
  await goOn(page, "green");
  await stored(page, "ONE.REL", 2);
  const zip = await downloaded(page);
  await stop(page);

  await play(page, other);
  await shows(page, "green");
  await goOn(page, "cyan");
  await stop(page);
  await play(page, one);
  await shows(page, "green");
  await drop(page, zip);
  await button(page, "Load").click();
  await page.getByText("were loaded").waitFor();
  await stop(page);
  await play(page, other);
  await shows(page, "cyan");
});

test("a ZIP dropped on its game names what it replaces and can be undone, and another game refuses it", async (t) => {
  const page = await playing(t, cartridge("keen", { "KEEN.COM": counter("SAVED.CK1"), "LEVEL.CK1": "level" }));
  await goOn(page, "green");
  await stored(page, "SAVED.CK1", 2);
  const zip = await downloaded(page, "backup.zip");
  await goOn(page, "cyan");
  await stored(page, "SAVED.CK1", 3);

  await drop(page, zip);
  assert.match(await question(page), /Load 1 file from “backup\.zip”\?\s+This replaces C:\\SAVED\.CK1\./);
  await button(page, "Load").click();
  await shows(page, "green");
  await button(page, "Undo").click();
  await button(page, "Cancel").click();
  // The way back outlasts the run.
  await button(page, "Close").click();
  await stop(page);
  await button(page, "Play").click();
  await shows(page, "green");
  for (const name of ["Saves", "Undo the last load", "Undo the load"]) await button(page, name).click();
  await shows(page, "cyan");

  await button(page, "Saves").click();
  const { "SAVES.TXT": note, "GAME.TXT": record } = unzipSync((await download(page, "#saves-download")).bytes);
  assert.ok(await page.locator("#saves-undo").isHidden());
  await choose(page, file("empty.zip", zipSync({ "SAVES.TXT": note, "GAME.TXT": record, C: {} })));
  await page.getByText("This ZIP holds no saves").waitFor();
  await button(page, "Close").click();

  // A game that has a SAVES.TXT of its own is a game.
  await drop(page, file("moon.zip", zipSync({ "MOON.COM": plain(4), "SAVES.TXT": Buffer.from("How to save") })));
  for (const name of ["Stop the game", "Play"]) await button(page, name).click();
  await shows(page, "red");
  await drop(page, zip);
  await page.getByText("This ZIP holds the saves of “keen”, not of “moon”").waitFor();
});

test("the ZIPs that the release 4aca7a2 wrote load, into their own game alone", async (t) => {
  const page = await playing(t, single("BESIDE.COM", counter("BEST.REL")));
  await drop(page, fixture("quest saves.zip"));
  await page.getByText("holds the saves of “quest”, not of “BESIDE”").waitFor();
  await choose(page, fixture("BESIDE saves.zip"));
  await button(page, "Load").click();
  await shows(page, "green");
  await stop(page);

  // This one saved beside itself, on the E: that a program which came alone had then.
  await play(page, single("HOME.COM", plain(4)));
  await shows(page, "red");
  await drop(page, fixture("HOME saves.zip"));
  await button(page, "Load").click();
  await stored(page, "/HOME.REL", 2);
  await page.getByText("were loaded").waitFor();
  await stop(page);

  await play(page, cartridge("quest", QUEST));
  await shows(page, "green");
  await drop(page, fixture("quest saves.zip"));
  assert.match(await question(page), /This replaces C:\\BIN\\LEVEL\.DAT\./);
  await button(page, "Load").click();
  await shows(page, "cyan");
});

test("while the database takes no writes, the download has the current save and the dialog says that it is not kept", async (t) => {
  const page = await playing(t, cartridge("full", { "GO.COM": counter("GO.SAV"), "GO.DAT": "data" }));
  await goOn(page, "green");
  await stored(page, "GO.SAV", 2);
  await page.evaluate(() => {
    IDBObjectStore.prototype.put = () => {
      throw new DOMException("no room", "QuotaExceededError");
    };
  });
  await goOn(page, "cyan");
  await button(page, "Saves").click();
  assert.deepEqual([...unzipSync((await download(page, "#saves-download")).bytes)["C/GO.SAV"]], [3]);
  assert.match(await page.locator("#saves-about").innerText(), /^The browser has not stored the latest/);
});

test("a load that another tab held up is made by Try again", async (t) => {
  const picture = cartridge("brief", { "GO.COM": counter("GO.SAV", { once: true }), "GO.DAT": "data" });
  const page = await playing(t, picture);
  await page.keyboard.press("Space");
  await page.getByText("The program has ended").waitFor();
  const zip = await downloaded(page);
  await button(page, "Play again").click();
  await shows(page, "green");
  await page.keyboard.press("Space");
  await page.getByText("The program has ended").waitFor();

  const other = await page.context().newPage();
  await other.goto(page.url());
  await play(other, picture);
  await shows(other, "cyan");
  await drop(page, zip);
  await button(page, "Load").click();
  await page.getByText("being played in another tab").waitFor();
  await other.close();
  await button(page, "Try again").click();
  await shows(page, "green");
  await page.getByText("were loaded").waitFor();
});

test("the game goes on after a double click on Saves", async (t) => {
  const page = await playing(t, single("COUNT.COM", counter("COUNT.DAT")));
  await page.locator("#play-saves").evaluate((saves) => [saves.click(), saves.click()]);
  await button(page, "Close").click();
  await goOn(page, "green");
});
