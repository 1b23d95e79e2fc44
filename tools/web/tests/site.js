// The built site on loopback, in Chromium. `cargo xtask` names the site, the browser and the command.

import { once } from "node:events";
import { createServer } from "node:http";

import { chromium } from "playwright-core";
import { PNG } from "pngjs";
import sirv from "sirv";

/** Only a failing test waits this long. */
export const PATIENCE = Number(process.env.POKETS_PATIENCE ?? 60_000);
/** The site must not depend on being at the top of its host. */
const SUB_FOLDER = "/some/folder";

/** @param {string} name @returns {string} */
export function setting(name) {
  const value = process.env[name];
  if (!value) throw new Error(`${name} is not set: run this through cargo xtask`);
  return value;
}

/**
 * Serves the site. `answer` may give other contents for a path.
 * @param {(path: string) => string | Buffer | undefined} answer
 * @returns {Promise<{address: string, close: () => void}>}
 */
export async function serve(answer = () => undefined) {
  const files = sirv(setting("POKETS_SITE"));
  const server = createServer((request, response) => {
    if (!request.url.startsWith(`${SUB_FOLDER}/`)) return response.writeHead(404).end();
    request.url = request.url.slice(SUB_FOLDER.length);
    const path = request.url.slice(1) || "index.html";
    const contents = answer(path);
    if (contents === undefined) files(request, response);
    else response.writeHead(200, { "Content-Type": path.endsWith(".js") ? "text/javascript" : "text/html" }).end(contents);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return { address: `http://127.0.0.1:${server.address().port}${SUB_FOLDER}/`, close: () => server.close().closeAllConnections() };
}

/** @returns {Promise<{address: string, browser: import("playwright-core").Browser, close: () => Promise<void>}>} */
export async function startSite() {
  const server = await serve();
  const browser = await chromium.launch({
    executablePath: setting("POKETS_CHROMIUM"),
    args: ["--disable-gpu", "--disable-quic"],
  });
  return {
    address: server.address,
    browser,
    async close() {
      await browser.close();
      server.close();
    },
  };
}

/**
 * The game's screen as the browser shows it.
 * @param {import("playwright-core").Page} page
 * @returns {Promise<{width: number, height: number, at: (x: number, y: number) => number[]}>}
 */
export async function photograph(page) {
  const clip = await page.locator("#screen").boundingBox();
  const { width, height, data } = PNG.sync.read(await page.screenshot({ clip }));
  const at = (x, y) => {
    const offset = 4 * (Math.floor(y) * width + Math.floor(x));
    return [...data.subarray(offset, offset + 3)];
  };
  return { width, height, at };
}

/**
 * Waits for a screen with five colours or more, which DOS's own text never has and our games' titles do.
 * @param {import("playwright-core").Page} page
 * @returns {Promise<void>}
 */
export async function gameTitle(page) {
  await page.waitForFunction(
    () => {
      const screen = document.querySelector("#screen");
      // A small sample, so that looking does not slow the game down.
      const sample = new OffscreenCanvas(151, 97).getContext("2d", { willReadFrequently: true });
      sample.imageSmoothingEnabled = false;
      sample.drawImage(screen, 0, 0, 151, 97);
      return new Set(new Uint32Array(sample.getImageData(0, 0, 151, 97).data.buffer)).size >= 5;
    },
    null,
    { polling: 25 },
  );
}
