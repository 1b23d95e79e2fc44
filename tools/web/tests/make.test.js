import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, truncateSync } from "node:fs";
import { basename, join } from "node:path";
import { test } from "node:test";

import { plain } from "./programs.js";
import { cover, download, drop, embed, file, folder, noise, pokets, shows, visit } from "./support.js";

const PROGRAM = Buffer.concat([plain(2), noise(1500)]);
const GAME = { "Game.com": PROGRAM, "data/Карта.map": "map", "data/a.map": "a", ".DS_Store": "litter", "setup.com": plain(1) };

async function workshop(t) {
  const page = await visit(t);
  await page.getByRole("link", { name: "Make" }).click();
  return page;
}

async function make(page) {
  await page.getByRole("button", { name: "Make the picture" }).click();
  await page.locator("#making").waitFor({ state: "hidden" });
}

async function makesTheSame(page, expected) {
  await make(page);
  assert.equal(await page.locator("#make-failure:visible").count(), 0, await page.locator("#make-failure").textContent());
  const { bytes } = await download(page, "#made-download");
  assert.ok(bytes.equals(readFileSync(expected)), `the page's ${basename(expected)} differs from the command's`);
}

test("every layout and format has the command's bytes", async (t) => {
  const page = await workshop(t);
  const program = file("GREEN.COM", PROGRAM);
  const art = cover("art.png", 333, 250);
  // Decoding a JPEG is where processors could differ.
  const photo = art.replace(/png$/, "jpg");
  execFileSync("mogrify", ["-format", "jpg", "-quality", "80", art]);
  await page.locator("#game-file").setInputFiles(program);

  for (const [layout, format, image, title] of [
    ["classic", "gif", null, ""],
    ["classic", "png", null, "Зелёный <b>"],
    ["sturdy", "png", null, "Green & Co"],
    ["sturdy", "gif", art, ""],
    ["sturdy", "jpg", photo, "Зелёный"],
    ["sturdy", "png", photo, ""],
    ["hidden", "png", photo, ""],
    ["hidden", "bmp", art, ""],
    ["classic", "bmp", photo, ""],
  ]) {
    if (image) await page.locator("#cover-file").setInputFiles(image);
    await page.locator(`[value=${layout}]`).check();
    await page.getByLabel("Title", { exact: true }).fill(title);
    await page.getByLabel("Save as").selectOption(format);
    const options = ["--layout", layout, ...(image ? ["--cover", image] : []), ...(title ? ["--title", title] : [])];
    await makesTheSame(page, embed(program, `${layout}.${format}`, ...options));
  }
});

test("a folder and a ZIP have the command's bytes, and the result plays", async (t) => {
  const page = await workshop(t);
  const game = folder("My game", GAME);
  const expected = embed(game, "folder.png", "--layout", "sturdy");
  await page.locator("#game-folder").setInputFiles(game);
  await makesTheSame(page, expected);

  const zip = file("game.zip", "");
  assert.equal(pokets("extract", expected, "--force", "-o", zip).status, 0);
  await page.locator("#game-file").setInputFiles(zip);
  assert.ok(await page.locator("#made").isHidden(), "the old picture is still offered");
  await makesTheSame(page, embed(zip, "zip.png", "--layout", "sturdy"));
  await page.waitForFunction(() => document.querySelector("#made-image").naturalWidth > 0);

  await page.getByRole("button", { name: "Try it" }).click();
  await page.getByRole("button", { name: "Play" }).click();
  await shows(page, "green");
});

test("a dropped folder keeps its empty folders, and its maker chooses what starts", async (t) => {
  const page = await workshop(t);
  const game = folder("pair", { "one.com": plain(1), "two.com": plain(2), "deep/er/file": "x" });
  mkdirSync(join(game, "saves"));
  await drop(page, game);
  await page.getByLabel("Classic").check();
  await page.locator("#game-start select").selectOption("two.com");
  await makesTheSame(page, embed(game, "pair.png", "--layout", "classic", "--start", "two.com"));
});

test("what is missing or past a limit is refused, with the limit", async (t) => {
  const page = await workshop(t);
  const refuses = async (cause) => {
    await make(page);
    assert.match(await page.locator("#make-failure").innerText(), cause);
  };
  await refuses(/no game yet/);

  const huge = file("huge/GAME.EXE", "MZ");
  truncateSync(huge, 5 * 2 ** 30);
  await page.locator("#game-file").setInputFiles(huge);
  await refuses(/over the limit of 16 MiB/);
  await page.locator("#game-folder").setInputFiles(join(huge, ".."));
  await refuses(/256 MiB/);
  await drop(page, folder("crowd", Object.fromEntries(Array.from({ length: 10_300 }, (_, at) => [`${at}.DAT`, ""]))));
  await page.getByRole("alert").getByText(/10,000/).waitFor();

  const [big, small] = [file("big.bin", noise(400_000)), cover("small.png", 40, 30)];
  await page.locator("#game-file").setInputFiles(big);
  await refuses(/hidden layout/);
  await page.getByLabel("Hidden").check();
  await refuses(/needs a cover/);
  await page.locator("#cover-file").setInputFiles(small);
  await refuses(/cover is too small/);
});

test("long work is done off the main thread, with progress", async (t) => {
  const page = await workshop(t);
  const [big, small] = [file("big.bin", noise(100_000)), cover("small.png", 40, 30)];
  await page.locator("#game-file").setInputFiles(big);
  await page.locator("#cover-file").setInputFiles(small);
  await page.getByLabel("Hidden").check();
  await page.getByLabel("Enlarge").check();
  // Observers run between tasks, so a busy main thread would see only the last value.
  await page.evaluate(() => {
    const bar = document.querySelector("#making progress");
    window.shares = [];
    new MutationObserver(() => bar.checkVisibility() && window.shares.push(bar.value)).observe(bar, { attributes: true });
  });
  await makesTheSame(page, embed(big, "big.png", "--cover", small, "--enlarge"));
  const between = (await page.evaluate(() => window.shares)).filter((share) => share > 0 && share < 1);
  assert.ok(new Set(between).size >= 2, String(between));
});
