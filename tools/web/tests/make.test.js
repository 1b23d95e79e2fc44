import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { zipSync } from "fflate";

import { floppy } from "./floppy.js";
import { exe, plain } from "./programs.js";
import { setting } from "./site.js";
import { button, cover, download, drop, embed, file, folder, noise, pokets, shows } from "./support.js";
import { make, makesTheSame, workshop } from "./workshop.js";

const PROGRAM = Buffer.concat([plain(2), noise(1500)]);
const GAME = { "Game.com": PROGRAM, "data/Карта.map": "map", "data/a.map": "a", ".DS_Store": "litter", "setup.com": plain(1) };
const PURPOSES = { sturdy: "A chat or a web site", hidden: "Sending as a file", classic: "A real DOS" };

const chooseGame = (page, files) => page.locator("#game-file").setInputFiles(files);

/** Make, set for the layout that costs least. */
async function classicWorkshop(t) {
  const page = await workshop(t);
  await page.getByLabel(PURPOSES.classic).check();
  return page;
}

test("every layout and format has the command's bytes", async (t) => {
  const page = await workshop(t);
  const program = file("GREEN.COM", PROGRAM);
  const art = cover("art.png", 333, 250);
  // Decoding a JPEG is where processors could differ.
  const photo = art.replace(/png$/, "jpg");
  execFileSync("mogrify", ["-format", "jpg", "-quality", "80", art]);
  await chooseGame(page, program);

  for (const [layout, format, image, title, link = ""] of [
    ["classic", "gif", null, ""],
    ["classic", "png", null, "Зелёный <b>"],
    ["sturdy", "png", null, "Green & Co", "https://example.org/play"],
    ["sturdy", "gif", art, ""],
    ["sturdy", "jpg", photo, "Зелёный"],
    ["hidden", "png", photo, ""],
    ["hidden", "bmp", art, ""],
    ["classic", "bmp", photo, ""],
  ]) {
    if (image) await page.locator("#cover-file").setInputFiles(image);
    await page.getByLabel(PURPOSES[layout]).check();
    await page.getByLabel("Title", { exact: true }).fill(title);
    if (layout === "sturdy") await page.locator("#link").fill(link);
    await page.getByLabel("Save as").selectOption(format);
    const options = ["--layout", layout, "--title", title, "--link", link, ...(image ? ["--cover", image] : [])];
    await makesTheSame(page, embed(program, `${layout}.${format}`, ...options));
  }
});

test("a folder and a ZIP have the command's bytes and their whole name, and the result shows and plays", async (t) => {
  const page = await workshop(t);
  const game = folder("Doom v1.9", GAME);
  const expected = embed(game, "folder.png", "--layout", "sturdy");
  await page.locator("#game-folder").setInputFiles(game);
  assert.match(await makesTheSame(page, expected), /at least \d+ pixels wide\. It survives a chat/);
  assert.equal(await page.locator("#made-download").getAttribute("download"), "Doom v1.9.png");

  const zip = file("Doom v1.9.zip", "");
  assert.equal(pokets("extract", expected, "--force", "-o", zip).status, 0);
  await chooseGame(page, zip);
  assert.ok(await page.locator("#made").isHidden(), "the old picture is still offered");
  await makesTheSame(page, embed(zip, "zip.png", "--layout", "sturdy"));
  assert.equal(await page.locator("#made-download").getAttribute("download"), "Doom v1.9.png");
  assert.equal(await page.locator("#made-image").evaluate(async ({ src }) => (await (await fetch(src)).blob()).type), "image/png");

  await button(page, "Open it").click();
  await button(page, "Play").click();
  await shows(page, "green");
});

test("a dropped folder keeps its empty folders, and several dropped files are one game", async (t) => {
  const page = await classicWorkshop(t);
  const game = folder("pair", { "one.com": plain(1), "two.com": plain(2), "deep/er/file": "x" });
  mkdirSync(join(game, "saves"));
  const art = cover("beside.png", 64, 48);
  await drop(page, [game, art]);
  await page.getByLabel("Program to start").selectOption("two.com");
  await makesTheSame(page, embed(game, "pair.bmp", "--layout", "classic", "--cover", art, "--start", "two.com"));

  await button(page, "Remove the cover").click();
  const caves = folder("CAVES", { "TITLE.GIF": "art", "CAVES.COM": plain(1), "MAPS/1.MAP": "map" });
  await drop(page, ["TITLE.GIF", "CAVES.COM", "MAPS"].map((name) => join(caves, name)));
  await page.getByText("3 files").waitFor();
  await makesTheSame(page, embed(caves, "caves.bmp"));
});

test("a photo that comes with a program is its cover, and what goes in is listed", async (t) => {
  const page = await classicWorkshop(t);
  const listed = async (...paths) => {
    await page.locator("#game-files li", { hasText: paths[0] }).waitFor();
    assert.deepEqual((await page.locator("#game-files li").allInnerTexts()).map((row) => row.replace(/ \(.*/, "")), paths);
  };
  const [program, photo] = [file("GREEN.COM", PROGRAM), cover("holiday.png", 64, 48)];
  await drop(page, [photo, program]);
  await listed("GREEN.COM");
  await makesTheSame(page, embed(program, "photo.bmp", "--layout", "classic", "--cover", photo));

  const game = folder("private", { "MOON.COM": plain(1), ".env": "secret", "art/me.png": readFileSync(photo) });
  await page.locator("#game-folder").setInputFiles(game);
  await listed("MOON.COM", "art/me.png");
  await page.locator("#cover-file").setInputFiles(join(game, "art/me.png"));
  await listed("MOON.COM");
  assert.equal(await page.locator("#game-files p").innerText(), "Left out: .env, art/me.png (the cover)");
  await makesTheSame(page, embed(game, "private.bmp", "--layout", "classic", "--cover", join(game, "art/me.png")));
});

test("a ZIP's start cannot be skipped, any start can be corrected, and settings are stored", async (t) => {
  const page = await classicWorkshop(t);
  await chooseGame(page, file("twins.zip", zipSync({ "ONE.COM": plain(1), "TWO.COM": plain(2) })));
  assert.match(await make(page), /not clear which program/);
  assert.ok(await page.getByLabel("Program to start").evaluate((select) => select === document.activeElement));

  const zip = file("moon.zip", zipSync({ "MOON.COM": plain(1), "SETUP.COM": plain(2) }));
  await chooseGame(page, zip);
  assert.match(await makesTheSame(page, embed(zip, "moon.bmp")), /Starts\s+MOON\.COM/);
  await page.getByLabel("Program to start").selectOption("SETUP.COM");
  await page.getByText("How it starts").click();
  await page.getByLabel("Arguments").fill("> NUL");
  assert.match(await make(page), /cannot contain/);
  const settings = { Arguments: "/LEVEL 2", "Folder on C:": "MOON", Speed: "5000" };
  for (const [label, value] of Object.entries(settings)) await page.getByLabel(label).fill(value);
  await makesTheSame(page, embed(zip, "set.bmp", "--start", "SETUP.COM", "--arguments", "/LEVEL 2", "--folder", "MOON", "--cycles", "5000"));

  const alone = folder("ALONE", { "ALONE.COM": plain(1) });
  await chooseGame(page, join(alone, "ALONE.COM"));
  await page.getByLabel("Speed").fill("max");
  await page.locator("[name=name]").fill("All Alone");
  await makesTheSame(page, embed(alone, "alone.bmp", "--cycles", "max", "--name", "All Alone"));
});

test("a floppy image is a game, and what will not run or show gets a warning", async (t) => {
  const page = await classicWorkshop(t);
  for (const [name, contents, words] of [
    ["disk.img", floppy("GREEN   COM", plain(2)), /Starts\s+GREEN\.COM/],
    ["GAME.RAR", "Rar!\x1a\x07\x00", /will not run: .* is a RAR archive/],
    ["CUT.EXE", exe(PROGRAM).subarray(0, 600), /will not run in DOS: it is cut short/],
    ["game.7z", Buffer.from("377abcaf271c", "hex"), /7z archive.*Unpack it/],
    ["游戏.COM", PROGRAM, /without these letters.*游 戏/],
  ]) {
    await chooseGame(page, file(name, contents));
    assert.match(await make(page), words);
    assert.ok(await page.locator("#made").isVisible());
  }
  await page.locator("#cover-file").setInputFiles(file("broken.png", "words"));
  assert.match(await make(page), /The cover broken\.png cannot be used/);
});

test("a picture for a real DOS comes with UNPIC.EXE, unless it is a PNG", async (t) => {
  const page = await classicWorkshop(t);
  await chooseGame(page, file("GREEN.COM", PROGRAM));
  assert.match(await make(page), /run UNPIC GAME\.(GIF|BMP)\./);
  const bytes = readFileSync(join(setting("POKETS_SITE"), "UNPIC.EXE"));
  assert.deepEqual(await download(page, "#made-unpic button"), { name: "UNPIC.EXE", bytes });

  await page.locator("#format").selectOption("png");
  await make(page);
  assert.ok(await page.locator("#made-unpic").isHidden());
});

test("a classic picture offers its DEBUG script, or says that DEBUG could not extract it", async (t) => {
  const page = await classicWorkshop(t);
  const program = file("GREEN.COM", PROGRAM);
  const picture = embed(program, "debug.bmp");
  const script = pokets("inspect", "--debug-script", picture).stdout;
  await chooseGame(page, program);
  await makesTheSame(page, picture);
  assert.equal(String((await download(page, "#made-debug a")).bytes), script);
  await button(page, "Open it").click();
  await page.locator("#found-debug summary").click();
  assert.equal(String((await download(page, "#found-debug a")).bytes), script);

  await page.goBack();
  await chooseGame(page, file("big.bin", noise(400_000)));
  assert.match(await make(page), /DEBUG could not extract this file/);
  assert.ok(await page.locator("#made-debug").isHidden());
});

test("what is missing or past a limit is refused, with the limit", async (t) => {
  const page = await workshop(t);
  assert.match(await make(page), /no game yet/);
  const huge = file("huge/GAME.EXE", "MZ");
  truncateSync(huge, 5 * 2 ** 30);
  await chooseGame(page, huge);
  assert.match(await make(page), /over the limit of 16 MiB/);
  await page.locator("#game-folder").setInputFiles(join(huge, ".."));
  assert.match(await make(page), /256 MiB/);
  await drop(page, folder("crowd", Object.fromEntries(Array.from({ length: 10_300 }, (_, at) => [`${at}.DAT`, ""]))));
  await page.getByRole("alert").getByText(/10,000/).waitFor();
});

test("a cover that is too small is enlarged, with progress, and the work can be cancelled", async (t) => {
  const page = await workshop(t);
  const [big, small] = [file("big.bin", noise(200_000)), cover("small.png", 40, 30)];
  await chooseGame(page, big);
  await page.locator("#cover-file").setInputFiles(small);
  await page.getByLabel(PURPOSES.hidden).check();
  // Observers run between tasks, so a busy main thread would see only the last value.
  await page.evaluate(() => {
    const bar = document.querySelector("#making progress");
    window.shares = [];
    new MutationObserver(() => bar.checkVisibility() && window.shares.push(bar.value)).observe(bar, { attributes: true });
  });
  assert.match(await makesTheSame(page, embed(big, "big.png", "--cover", small)), /cover was enlarged from 40x30/);
  const between = (await page.evaluate(() => window.shares)).filter((share) => share > 0 && share < 1);
  assert.ok(between.length > 0, "no progress was shown");

  // The first report of progress presses Cancel, so the work is sure to be running.
  await page.evaluate(() => {
    const cancel = () => document.querySelector("#making progress").value > 0 && document.querySelector("#making-cancel").click();
    new MutationObserver(cancel).observe(document.querySelector("#making progress"), { attributes: true });
  });
  const stopped = Promise.race(page.workers().map((worker) => new Promise((resolve) => worker.once("close", resolve))));
  assert.match(await make(page), /will appear here/);
  await stopped;
});
