// Playwright drives only its own build of Firefox, so this test uses Puppeteer.

import assert from "node:assert/strict";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";

import { launch } from "puppeteer-core";

import { COLOURS, counter } from "./programs.js";
import { PATIENCE, setting } from "./site.js";

test("in Firefox pokets.html makes a picture, opens it and plays it, and the saves outlast a reload", async (t) => {
  const scratch = mkdtempSync(join(tmpdir(), "pokets-firefox-"));
  const program = join(scratch, "COUNT.COM");
  writeFileSync(program, counter("COUNT.DAT"));
  const browser = await launch({ browser: "firefox", executablePath: setting("POKETS_FIREFOX"), timeout: PATIENCE });
  t.after(() => browser.close().finally(() => rmSync(scratch, { recursive: true })));
  const [page] = await browser.pages();
  page.setDefaultTimeout(PATIENCE);
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));

  const press = (selector) => page.locator(selector).click();
  const middleIs = (colour) => {
    const context = new OffscreenCanvas(1, 1).getContext("2d");
    context.drawImage(document.querySelector("#screen"), 100, 100, 1, 1, 0, 0, 1, 1);
    return String(context.getImageData(0, 0, 1, 1).data.slice(0, 3)) === colour;
  };
  const shows = (colour) => page.waitForFunction(middleIs, { polling: 100 }, String(COLOURS[colour]));

  for (const [found, saved] of [["blue", "green"], ["green", "cyan"]]) {
    await page.goto(pathToFileURL(join(setting("POKETS_SITE"), "pokets.html")).href);
    await press("#to-make");
    await (await page.$("#game-file")).uploadFile(program);
    for (const selector of ["#recipe .primary", "#made-open", "#found-play"]) await press(selector);
    await shows(found);
    await page.keyboard.press("a");
    await shows(saved);
    for (const selector of ["#play-stop", "#question [value=yes]"]) await press(selector);
    // The last save is stored when the game's lock is let go.
    await page.waitForFunction(async () => (await navigator.locks.query()).held.length === 0, { polling: 100 });
  }
  assert.deepEqual(faults, []);
});
