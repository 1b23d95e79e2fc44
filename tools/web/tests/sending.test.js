// From a game to a chat: trying it, its screen as the cover, sharing, and a web page of its own.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";

import { PNG } from "pngjs";

import { STRIPES, exe, plain } from "./programs.js";
import { setting } from "./site.js";
import { PHONE, button, eventually, file, folder, keep, noise, play, scanCodes, shows, stop, visit, zipped } from "./support.js";
import { make, workshop } from "./workshop.js";

test("Try it starts what was chosen, with its arguments, and its screen becomes the cover", async (t) => {
  const page = await workshop(t, PHONE);
  const files = { "GAME.COM": plain(1), "GO.BAT": 'if not "%1"=="/X" exit\r\nBARS.COM\r\n', "BARS.COM": STRIPES };
  await page.locator("#game-folder").setInputFiles(folder("game", files));
  await page.locator("#game-start select").selectOption("GO.BAT");
  await page.locator("#game-settings summary").click();
  await page.locator("[name=arguments]").fill("/X");
  await button(page, "Try it").click();
  await eventually(async () => assert.equal((await scanCodes(page))[50], 64));

  await page.evaluate(() => {
    const toBlob = HTMLCanvasElement.prototype.toBlob;
    HTMLCanvasElement.prototype.toBlob = function (...args) {
      window.cover = this.toDataURL();
      toBlob.apply(this, args);
    };
  });
  for (const name of ["More", "Use this screen"]) await button(page, name).tap();
  await page.getByText("It is now the cover").waitFor();
  await keep(page, "options");
  const { width, height, data } = PNG.sync.read(Buffer.from((await page.evaluate(() => window.cover)).split(",")[1], "base64"));
  assert.deepEqual([width, height], [1600, 1200]);
  assert.deepEqual(Array.from({ length: 10 }, (_, x) => data[4 * (600 * width + x)]), [0, 0, 0, 0, 0, 255, 255, 255, 255, 255]);

  await page.locator("#options a").tap();
  await button(page, "Stop the game").tap();
  await page.locator("#cover-name").getByText("the game's screen").waitFor();
  assert.match(await page.locator("#game-name").innerText(), /^game, 3 files/);
});

test("a second game's screen brings that game to Make, and a trial has the maker's speed", async (t) => {
  const page = await visit(t, PHONE);
  for (const [name, number, colour] of [["FIRST.COM", 1, "blue"], ["SECOND.COM", 2, "green"]]) {
    await play(page, file(name, plain(number)));
    await shows(page, colour);
    for (const label of ["More", "Faster", "Use this screen"]) await button(page, label).tap();
    await page.locator("#options a").tap();
    await button(page, "Stop the game").tap();
    await page.locator("#game-name").getByText(name).waitFor();
  }
  await button(page, "Try it").click();
  await shows(page, "green");
  await button(page, "More").tap();
  await page.locator("#options-speed").getByText("3,000").waitFor();
});

test("one press shares all the disks, or else saves them, and a public site is the label's link", async (t) => {
  const local = await workshop(t);
  assert.equal(await local.locator("#link").inputValue(), "");

  // The browser is given the site's files for this address, and asks no network.
  const address = "https://someone.example/pokets/";
  const page = await local.context().browser().newPage({ serviceWorkers: "block" });
  t.after(() => page.close());
  await page.route("**/*", (route) => route.fulfill({ path: join(setting("POKETS_SITE"), route.request().url().slice(address.length) || "index.html") }));
  await page.goto(`${address}#make`);
  assert.equal(await page.locator("#link").inputValue(), address);

  await local.evaluate(() => {
    navigator.canShare = () => true;
    navigator.share = async ({ files }) => {
      if (window.shared) throw new DOMException("too many", "NotAllowedError");
      window.shared = files.map(({ name, type }) => `${name} ${type}`);
    };
  });
  await local.locator("#game-file").setInputFiles(file("BIG.EXE", Buffer.concat([exe(plain(2)), noise(200_000)])));
  const [, disks] = /set of (\d) disks/.exec(await make(local));
  const names = Array.from({ length: Number(disks) }, (_, at) => `BIG-${at + 1}.jpg`);
  await button(local, "Share").click();
  assert.deepEqual(await local.evaluate(() => window.shared), names.map((name) => `${name} image/jpeg`));
  await button(local, "Share").click();
  await local.getByText("The browser did not share these pictures").waitFor();
  await keep(local, "made-set");

  const saved = [];
  local.on("download", (download) => saved.push(download.suggestedFilename()));
  await button(local, `Save all ${disks} pictures`).click();
  await eventually(() => assert.deepEqual(saved.toSorted(), names));
});

test("a game is saved as one web page, with its title and its start, unless the host gives another page", async (t) => {
  const page = await visit(t);
  await play(page, zipped("two", { "RED.COM": plain(4), "BLUE.COM": plain(1), "POKETS.INI": Buffer.from("name = Two Colours") }));
  await button(page, "RED.COM").click();
  await shows(page, "red");
  await stop(page);

  let answer;
  await page.route("**/pokets.html", (route) => (answer = route));
  const saved = [];
  page.on("download", (download) => saved.push(download));
  await button(page, "Save as a web page").click();
  await page.getByText("Making the web page").waitFor();
  await eventually(() => answer.fulfill({ body: readFileSync(join(setting("POKETS_SITE"), "index.html")) }));
  await page.getByText("answered with another page").waitFor();
  await page.locator("#found-saving").waitFor({ state: "hidden" });

  await page.unrouteAll();
  await page.locator("#found-page").evaluate((save) => [save.click(), save.click()]);
  await page.locator("#found-saving").waitFor({ state: "hidden" });
  await eventually(() => assert.ok(saved.length > 0));
  const own = await visit(t, { address: pathToFileURL(file("two.html", readFileSync(await saved[0].path()))).href, offline: true });
  await shows(own, "red");
  assert.equal(await own.locator("#play-title").innerText(), "Two Colours");
  assert.deepEqual(saved.map((download) => download.suggestedFilename()), ["Two Colours.html"]);
});
