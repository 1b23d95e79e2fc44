import assert from "node:assert/strict";
import { test } from "node:test";

import { counter, plain } from "./programs.js";
import { button, drop, file, open, play, playing, shows, single, visit } from "./support.js";

const heading = (page, name) => page.getByRole("heading", { name, exact: true }).waitFor();

test("Back and Forward show the picture that was there, and each view names the tab", async (t) => {
  const page = await visit(t);
  const titles = [await page.title()];
  for (const [name, colour] of [["BLUE.COM", 1], ["RED.COM", 4]]) {
    await open(page, single(name, plain(colour)));
    titles.push(await page.title());
  }
  await page.getByRole("link", { name: "Make" }).click();
  await page.locator("#make").waitFor();
  titles.push(await page.title());

  await page.evaluate(() => history.go(-3));
  await heading(page, "BLUE.COM");
  assert.equal(await page.title(), titles[1]);
  await page.evaluate(() => history.go(2));
  await heading(page, "RED.COM");
  await button(page, "Play").click();
  await shows(page, "red");
  titles.push(await page.title());
  assert.equal(new Set(titles).size, 5, String(titles));
});

test("Stop, Back and a dropped file ask before they end a game", async (t) => {
  const page = await playing(t, single("COUNT.COM", counter("COUNT.DAT")));
  const other = single("WHITE.COM", plain(15));
  const ways = { green: () => button(page, "Stop").click(), cyan: () => page.evaluate(() => history.back()), red: () => drop(page, other) };
  for (const [colour, leave] of Object.entries(ways)) {
    await leave();
    await button(page, "Keep playing").click();
    await page.waitForFunction(() => document.activeElement.id === "screen");
    await page.keyboard.press("Space");
    await shows(page, colour);
  }
  // A question over the Saves dialog does not let the game go on behind that.
  await button(page, "Saves").click();
  await page.locator("#saves").waitFor();
  await page.evaluate(() => {
    const post = Worker.prototype.postMessage;
    window.resumed = 0;
    Worker.prototype.postMessage = function (message, ...rest) {
      if (message.name === "wc-resume") window.resumed++;
      post.call(this, message, ...rest);
    };
    history.back();
  });
  await button(page, "Keep playing").click();
  await button(page, "Close").click();
  await page.waitForFunction(() => document.activeElement.id === "screen");
  assert.equal(await page.evaluate(() => window.resumed), 1);

  assert.ok(await page.evaluate(() => !dispatchEvent(new Event("beforeunload", { cancelable: true }))));
  await drop(page, other);
  await button(page, "Stop the game").click();
  await heading(page, "WHITE.COM");
});

test("after a failed download of the library or the emulator, trying again works", async (t) => {
  const page = await visit(t);
  const picture = single("BLUE.COM", plain(1));
  await page.route("**/*.wasm", (route) => route.abort());
  await page.reload();
  await open(page, picture);
  await page.getByText("did not load (loader.wasm)").waitFor();

  await page.getByRole("link", { name: "Make" }).click();
  await page.locator("#game-file").setInputFiles(file("BLUE.COM", plain(1)));
  await page.locator("#make-failure").getByText("did not load (loader.wasm)").waitFor();

  await page.route("**/loader.wasm", (route) => route.continue());
  await button(page, "Make the picture").click();
  await page.locator("#made").waitFor();
  await play(page, picture);
  await page.getByText("did not load (wdosbox.wasm)").waitFor();
  await page.unrouteAll();
  await button(page, "Try again").click();
  await shows(page, "blue");
});
