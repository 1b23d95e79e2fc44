// What stays in the browser: the games that have been opened, and the disks of a set that waits.

import assert from "node:assert/strict";
import { test } from "node:test";

import { zipSync } from "fflate";

import { counter, exe, plain } from "./programs.js";
import { PHONE, button, cartridge, drop, embed, eventually, file, keep, noise, open, play, playing, shows, single, stop, stored, visit } from "./support.js";

const titles = (page, expected) => eventually(async () => assert.deepEqual(await page.locator("#my-games b").allInnerTexts(), expected));
const home = (page) => page.getByRole("link", { name: "Open", exact: true }).click();

test("an opened game stays with its picture and saves, plays with one tap, and its saves go only when asked", async (t) => {
  const picture = single("QUEST.COM", counter("QUEST.SAV"));
  const page = await playing(t, picture, PHONE);
  await page.keyboard.press("Space");
  await stored(page, "QUEST.SAV", 2);
  await stop(page);
  await open(page, file("RED.COM", plain(4)));
  await page.getByText("It is kept in My games").waitFor();

  await page.reload();
  await titles(page, ["RED", "QUEST"]);
  await keep(page, "my-games");
  const quest = page.getByRole("button", { name: "QUEST With your saves" });
  assert.equal(await quest.locator("img").evaluate((image) => image.decode().then(() => image.naturalWidth)), 360);
  await quest.tap();
  await shows(page, "green");
  await stop(page);
  await titles(page, ["QUEST", "RED"]);

  for (const name of ["Remove RED", "Remove"]) await button(page, name).tap();
  await titles(page, ["QUEST"]);
  for (const [answer, colour] of [["Keep the saves", "green"], ["Delete the saves", "blue"]]) {
    for (const name of ["Remove QUEST", "Remove", answer]) await button(page, name).tap();
    await page.locator("#my-games").waitFor({ state: "hidden" });
    await play(page, picture);
    await shows(page, colour);
    await stop(page);
    await home(page);
  }
});

test("waiting disks outlast a reload, and full storage is reported and loses nothing that was kept", async (t) => {
  const stem = embed(file("BIG.EXE", Buffer.concat([exe(plain(4)), noise(110_000)])), "big.jpg", "--layout", "disk", "--size", "640").slice(0, -4);
  const page = await visit(t);
  const fill = () =>
    page.evaluate(() => {
      IDBObjectStore.prototype.put = () => {
        throw new DOMException("no room", "QuotaExceededError");
      };
    });
  await open(page, file("BLUE.COM", plain(1)));
  await page.getByText("It is kept in My games").waitFor();
  await open(page, `${stem}-1.jpg`);
  await page.getByText("These disks are kept").waitFor();

  await fill();
  await open(page, `${stem}-2.jpg`);
  await page.getByText("will be lost if this page is closed, because this browser's storage is full").waitFor();
  await open(page, file("RED.COM", plain(4)));
  await page.getByText("is not kept in My games, because this browser's storage is full").waitFor();

  await page.reload();
  await titles(page, ["BLUE"]);
  await page.locator("#waiting").getByText("waits for 2 more disks").waitFor();
  assert.ok((await page.locator("#waiting").boundingBox()).y < (await page.locator("#my-games").boundingBox()).y);
  await fill();
  await open(page, [`${stem}-3.jpg`, `${stem}-4.jpg`]);
  await page.getByText("is not kept in My games").waitFor();

  await page.reload();
  await page.locator("#waiting").getByText("waits for 2 more disks").waitFor();
  await open(page, [`${stem}-3.jpg`, `${stem}-4.jpg`, single("RED.COM", plain(4))]);
  await page.getByText("Choose the one to open.").waitFor();
  await home(page);
  await titles(page, ["BIG", "BLUE"]);

  // Each disk that a chat shares comes to a new page.
  await page.reload();
  await open(page, `${stem}-2.jpg`);
  await page.getByText("It is kept in My games").waitFor();
  await page.reload();
  await titles(page, ["BIG", "BLUE"]);
  assert.equal(await page.locator("#waiting button").count(), 0);
});

test("removing an old version leaves the saves with the one that stays", async (t) => {
  const version = (n) => cartridge(`quest${n}`, { "QUEST.COM": counter("QUEST.SAV"), "V.TXT": `${n}`, "POKETS.INI": "name = Quest\n" });
  const page = await visit(t, PHONE);
  await open(page, version(1));
  await page.getByText("It is kept in My games").waitFor();
  await play(page, version(2));
  await shows(page, "blue");
  await page.keyboard.press("Space");
  await stored(page, "QUEST.SAV", 2);
  await stop(page);
  await home(page);
  await titles(page, ["Quest", "Quest"]);
  await button(page, "Remove Quest").last().tap();
  await button(page, "Remove").tap();
  await titles(page, ["Quest"]);
  await page.getByRole("button", { name: "Quest With your saves" }).waitFor();
});

test("a game, its buttons and a ZIP of saves from the first page that had My games are found", async (t) => {
  const page = await visit(t);
  await page.evaluate(async (bytes) => {
    const opening = indexedDB.open("pokets games", 1);
    opening.onupgradeneeded = () => ["games", "files", "sets"].map((name) => opening.result.createObjectStore(name, { keyPath: "id" }));
    await new Promise((resolve) => (opening.onsuccess = resolve));
    const writing = opening.result.transaction(["games", "files"], "readwrite");
    const id = "record-d89e6c6aa74a2fac";
    writing.objectStore("games").put({ id, title: "RECORD", stores: [id], time: 1798357036747 });
    writing.objectStore("files").put({ id, game: { title: "RECORD.COM", name: "RECORD.COM", bytes: new Uint8Array(bytes) } });
    localStorage.setItem(`pokets ${id}`, '{"buttons":"Up:up, Down:down, Left:left, Right:right, Z:Hop, X:","cycles":1500}');
    await new Promise((resolve) => (writing.oncomplete = resolve));
  }, [...counter("C:\\DOS\\BEST.REL")]);
  await page.reload();
  await page.locator("#my-games button").first().click();
  await shows(page, "blue");
  assert.equal(await page.locator("#pad [data-key=KeyZ]").textContent(), "HopZ");

  const record = "title RECORD\nkey record-d89e6c6aa74a2fac\npokets game 1\nprogram record\n431daa6d7b3088fe11a6441902a8a7bf RECORD.COM\n";
  const texts = { "SAVES.TXT": "Each folder is a DOS drive. To use these saves", "GAME.TXT": record, "C/DOS/BEST.REL": "\x04" };
  await drop(page, file("backup.zip", zipSync(Object.fromEntries(Object.entries(texts).map(([path, text]) => [path, Buffer.from(text)])))));
  await button(page, "Load").click();
  await shows(page, "red");
});
