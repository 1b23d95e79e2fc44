import assert from "node:assert/strict";
import { test } from "node:test";

import { YEAR, plain } from "./programs.js";
import { button, play, shows, stop, visit, zipped } from "./support.js";

const notice = (page) => page.locator("#play-notice span").innerText();

test("when it is not clear what starts the player chooses, and the choice is remembered and can be changed", async (t) => {
  const page = await visit(t);
  const picture = zipped("two", { "RED.COM": plain(4), "BLUE.COM": plain(1), "SETUP.COM": plain(2) });
  await play(page, picture);
  await page.locator("#starts").waitFor();
  assert.deepEqual(await page.locator("#starts button").allInnerTexts(), ["BLUE.COM", "RED.COM", "SETUP.COM"]);
  await button(page, "RED.COM").click();
  await shows(page, "red");
  await stop(page);

  await page.reload();
  await play(page, picture);
  await shows(page, "red");
  assert.match(await notice(page), /RED\.COM, as you chose before/);
  for (const name of ["Start another", "Stop the game", "BLUE.COM"]) await button(page, name).click();
  await shows(page, "blue");
});

test("an installer runs first, and then the game that it made", async (t) => {
  const page = await visit(t);
  const script = Buffer.from("md \\ROCKET\r\ncopy ROCKET.1 \\ROCKET\\ROCKET.COM\r\n");
  await play(page, zipped("rocket", { "INSTALL.BAT": script, "ROCKET.1": plain(4) }));
  await page.getByText("The installer has ended").waitFor();
  await button(page, "Play").click();
  await shows(page, "red");
  assert.match(await notice(page), /ROCKET\.COM, which has been installed/);
});

test("the page says which program it chose, and files keep their dates", async (t) => {
  const page = await visit(t, { timezoneId: "Pacific/Auckland" });
  const dated = [Buffer.from("old"), { mtime: new Date(1983, 11, 31, 23, 30) }];
  await play(page, zipped("moon-1.2", { "MOON.COM": YEAR, "YEAR.DAT": dated, "ORDER.COM": plain(1), "VIEWER.COM": plain(1) }));
  await shows(page, "cyan");
  assert.match(await notice(page), /Starting MOON\.COM/);
});
