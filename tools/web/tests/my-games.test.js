// What stays in the browser: the games that have been opened, and the disks of a set that waits.

import assert from "node:assert/strict";
import { test } from "node:test";

import { counter, exe, plain } from "./programs.js";
import { PHONE, button, embed, eventually, file, keep, noise, open, play, playing, shows, single, stop, stored, visit } from "./support.js";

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
  await open(page, [`${stem}-3.jpg`, `${stem}-4.jpg`]);
  await page.getByText("It is kept in My games").waitFor();
  await page.reload();
  await titles(page, ["BIG", "BLUE"]);
  assert.equal(await page.locator("#waiting button").count(), 0);
});
