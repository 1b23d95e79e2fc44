import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";

import { counter } from "./programs.js";
import { setting } from "./site.js";
import { button, download, file, open, play, shows, single, stop, stored, visit } from "./support.js";

const PROGRAM = counter("COUNT.DAT");
const fromFile = (t, path) => visit(t, { address: pathToFileURL(path).href, offline: true });

async function carriesTheLicence(page) {
  await page.getByText("Licences and source", { exact: true }).click();
  const text = await page.locator("#licences").innerText();
  assert.match(text, /GNU GENERAL PUBLIC LICENSE\s+Version 2/);
  assert.match(text, /Its source is at\s+https:\/\/github\.com\/js-dos\/emulators/);
  assert.match(String((await download(page, "#licences [value=LICENSE-MIT]")).bytes), /Permission is hereby granted/);
}

test("pokets.html makes, opens, plays, keeps saves and saves a page, from a file and with no network", async (t) => {
  const page = await fromFile(t, join(setting("POKETS_SITE"), "pokets.html"));
  await carriesTheLicence(page);
  await page.getByRole("link", { name: "Make" }).click();
  await page.locator("#game-file").setInputFiles(file("COUNT.COM", PROGRAM));
  await button(page, "Make the picture").click();
  const made = await download(page, "#made-download");
  const picture = file(made.name, made.bytes);

  await play(page, picture);
  await shows(page, "blue");
  await page.keyboard.press("Space");
  await stored(page, "COUNT.DAT", 2);
  await page.reload();
  await play(page, picture);
  await shows(page, "green");
  await stop(page);

  const saved = await download(page, "#found-page");
  assert.equal(saved.name, "COUNT.html");
  await shows(await fromFile(t, file(saved.name, saved.bytes)), "blue");
});

test("a game that the site saves as a web page starts by itself, and its name stays text", async (t) => {
  const name = "a' onload='alert(1)' &lt;b&gt; $& игра";
  const site = await visit(t);
  await open(site, single(`${name}.com`, PROGRAM));
  const page = await fromFile(t, file("saved.html", (await download(site, "#found-page")).bytes));
  await shows(page, "blue");
  assert.equal(await page.locator("#play-title").textContent(), name);
  await page.keyboard.press("Space");
  await shows(page, "green");
  await stop(page);
  assert.equal(await page.title(), name);
  assert.equal(await page.locator("#home h1").innerText(), name);
  await carriesTheLicence(page);
  await button(page, "Play").click();
  await shows(page, "green");
});
