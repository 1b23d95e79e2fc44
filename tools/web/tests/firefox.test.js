import assert from "node:assert/strict";
import { test } from "node:test";

import { firefox } from "playwright-core";

import { counter } from "./programs.js";
import { setting } from "./site.js";
import { button, file, play, shows, single, stop, visit } from "./support.js";

test("in Firefox a picture is made and played, and its saves outlast a reload", async (t) => {
  // This channel drives a stock Firefox, where the others need Playwright's own build.
  const browser = await firefox.launch({ channel: "moz-firefox", executablePath: setting("POKETS_FIREFOX") });
  const page = await visit(t, { browser });
  t.after(() => browser.close());
  const program = counter("COUNT.DAT");
  await page.getByRole("link", { name: "Make" }).click();
  await page.locator("#game-file").setInputFiles(file("COUNT.COM", program));
  await button(page, "Make the picture").click();
  await page.locator("#made-open").click();
  await button(page, "Play").click();
  await shows(page, "blue");
  await page.keyboard.press("Space");
  await shows(page, "green");
  await stop(page);

  await page.reload();
  await play(page, single("COUNT.COM", program));
  await shows(page, "green");
  assert.ok(await page.locator("#play-failure").isHidden());
});
