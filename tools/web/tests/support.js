// What the tests share: a fresh visitor for each, files, and the `pokets` command.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { after, before } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import { zipSync } from "fflate";
import { PNG } from "pngjs";

import { COLOURS } from "./programs.js";
import { PATIENCE, gameTitle, setting, startSite } from "./site.js";

export const PHONE = { viewport: { width: 360, height: 640 }, deviceScaleFactor: 2, hasTouch: true, isMobile: true };

const scratch = mkdtempSync(join(tmpdir(), "pokets-web-"));
let site;
before(async () => (site = await startSite()));
after(async () => {
  await site?.close();
  rmSync(scratch, { recursive: true });
});

/** A first visit. The test fails if the page throws, or sends or asks for anything but the site's own files.
 *  `posts` is the one address that may be sent something. Only a test that allows the service worker gets it. */
export async function visit(t, { address = site.address, posts, ...options } = {}) {
  const context = await site.browser.newContext({ viewport: { width: 1280, height: 720 }, serviceWorkers: "block", ...options });
  context.setDefaultTimeout(PATIENCE);
  const page = await context.newPage();
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => /Content Security Policy/.test(message.text()) && faults.push(message.text().slice(0, 200)));
  context.on("request", (request) => {
    const own = [address, "blob:", "data:"].some((start) => request.url().startsWith(start));
    if (!own || (request.method() !== "GET" && request.url() !== posts)) faults.push(`${request.method()} ${request.url()}`);
  });
  t.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(address);
  return page;
}

/** Writes a scratch file, and returns its path. */
export function file(name, contents) {
  const path = join(scratch, name);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, contents);
  return path;
}

export function folder(name, files) {
  for (const [path, contents] of Object.entries(files)) file(join(name, path), contents);
  return join(scratch, name);
}

/** Bytes that do not compress, the same in every run. */
export const noise = (length) => createHash("shake128", { outputLength: length }).digest();

export function cover(name, width, height) {
  const png = new PNG({ width, height });
  for (let at = 0; at < width * height; at++) {
    const [x, y] = [at % width, Math.floor(at / width)];
    png.data.set([(255 * x) / width, (255 * y) / height, 128 + 100 * Math.sin((x * y) / 4000), 255], 4 * at);
  }
  return file(name, PNG.sync.write(png));
}

export function pokets(...args) {
  return spawnSync(setting("POKETS_COMMAND"), args, { cwd: scratch, encoding: "utf8" });
}

/** The path of the picture that the command makes. */
export function embed(payload, picture, ...options) {
  const { status, stderr } = pokets("embed", payload, "--force", "-o", picture, ...options);
  assert.equal(status, 0, stderr);
  return join(scratch, picture);
}

/** The picture of one program, and of a folder of files. */
export const single = (name, program) => embed(file(name, program), `${name}.gif`);
export const cartridge = (name, files, ...options) => embed(folder(name, files), `${name}.gif`, ...options);

/** The picture of a ZIP as it came, with no word of what starts. */
export const zipped = (name, files) => embed(file(`${name}.zip`, zipSync(files)), `${name}.gif`);

export const button = (page, name) => page.getByRole("button", { name, exact: true });

export async function open(page, picture) {
  if (await page.locator("#home").isHidden()) await page.getByRole("link", { name: "Open", exact: true }).click();
  await page.locator("#picture-file").setInputFiles(picture);
  await page.locator("#reading").waitFor({ state: "hidden" });
}

/** Drops a file or a folder, or a list of them, as from a file manager. */
export async function drop(page, path) {
  const browser = await page.context().newCDPSession(page);
  const data = { items: [], files: [path].flat(), dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"]) {
    await browser.send("Input.dispatchDragEvent", { type, x: 90, y: 300, data });
  }
}

export async function play(page, picture) {
  await open(page, picture);
  await button(page, "Play").click();
}

/** Plays a picture whose program starts by showing blue. */
export async function playing(t, picture, options) {
  const page = await visit(t, options);
  await play(page, picture);
  await shows(page, "blue");
  return page;
}

/** Stops a game that is running. */
export async function stop(page) {
  await button(page, "Stop").click();
  await button(page, "Stop the game").click();
  await page.locator("#play").waitFor({ state: "hidden" });
}

export async function download(page, link) {
  const [saved] = await Promise.all([page.waitForEvent("download"), page.locator(link).click()]);
  return { name: saved.suggestedFilename(), bytes: readFileSync(await saved.path()) };
}

/** Tries `check` until it throws no more. */
export async function eventually(check) {
  const deadline = Date.now() + PATIENCE;
  for (;;) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await sleep(100);
    }
  }
}

/** The game's screen as RGBA, at this size. It costs far less than a screenshot. */
function sample(page, width, height) {
  return page.locator("#screen").evaluate((screen, [width, height]) => {
    const context = new OffscreenCanvas(width, height).getContext("2d");
    context.imageSmoothingEnabled = false;
    context.drawImage(screen, 0, 0, width, height);
    return screen.checkVisibility() ? [...context.getImageData(0, 0, Math.min(width, 128), Math.min(height, 100)).data] : [];
  }, [width, height]);
}

/** Waits for the middle of the game's screen to have this colour. */
export function shows(page, colour) {
  return eventually(async () => assert.deepEqual((await sample(page, 1, 1)).slice(0, 3), COLOURS[colour]));
}

/** The scan codes that the KEYS program has been given, read from the top left of its screen. */
export async function scanCodes(page) {
  const pixels = await sample(page, 320, 200);
  const row = (y) => Array.from({ length: 128 }, (_, x) => pixels[4 * (128 * y + x)]);
  return Array.from({ length: 100 }, (_, y) => row(y).filter((red) => red > 127).length).filter(Boolean);
}

/** Waits until the HELD program has just these scan codes down. */
export function holds(page, codes) {
  return eventually(async () => {
    const pixels = await sample(page, 320, 200);
    assert.deepEqual(Array.from({ length: 128 }, (_, code) => code).filter((code) => pixels[4 * code] > 127), codes.toSorted((a, b) => a - b));
  });
}

export const hasKeys = (page, codes) => eventually(async () => assert.deepEqual(await scanCodes(page), codes));

/** Leaves a screenshot, if a folder was named for them. */
export async function keep(page, state) {
  const { width, height } = page.viewportSize();
  const folder = process.env.POKETS_SCREENSHOTS;
  if (folder) await page.screenshot({ path: join(folder, `${state}-${width}x${height}.png`) });
}

export const focused = (page) => page.evaluate(() => document.activeElement.id);

/** The bytes that the database has for each file whose path ends in `name`. */
export function storedFiles(page, name) {
  return page.evaluate(async (name) => {
    const result = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const database = await result(indexedDB.open("pokets"));
    const changes = await result(database.transaction("changes").objectStore("changes").getAll());
    return changes.filter(({ path, bytes }) => path.endsWith(name) && bytes).map(({ bytes }) => [...bytes]);
  }, name);
}

/** Waits until the database has `byte` in such a file. */
export function stored(page, name, byte) {
  return eventually(async () => assert.ok((await storedFiles(page, name)).some(([first]) => first === byte)));
}

/** Takes one of our games off the shelf, as far as its title. */
export async function playOurs(page, name) {
  if (await page.locator("#home").isHidden()) await page.getByRole("link", { name: "Open", exact: true }).click();
  await page.locator(`.shelf a[href*=${name}]`).click();
  await button(page, "Play").click();
  await gameTitle(page);
}

/** The colours in one cell of a text screen, as CSS's six digits. */
export function cell(page, column, row) {
  return page.locator("#screen").evaluate((screen, [column, row]) => {
    const context = new OffscreenCanvas(8, 16).getContext("2d");
    context.imageSmoothingEnabled = false;
    context.drawImage(screen, -8 * column, -16 * row, 640, 400);
    const pixels = new DataView(context.getImageData(0, 0, 8, 16).data.buffer);
    return Array.from({ length: 128 }, (_, at) => (pixels.getUint32(4 * at) >>> 8).toString(16).padStart(6, "0"));
  }, [column, row]);
}
