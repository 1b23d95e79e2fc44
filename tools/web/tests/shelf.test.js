// These need only the built site, so `cargo xtask release` runs them on its archive too.

import assert from "node:assert/strict";
import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";

import { gameTitle, setting } from "./site.js";
import { button, eventually, stop, visit } from "./support.js";

test("each game on the shelf plays, and the emulator loads only on Play", async (t) => {
  const page = await visit(t);
  const asked = [];
  page.context().on("request", (request) => asked.push(request.url()));
  await page.reload();
  assert.ok(await page.getByText("Pictures never leave your device").isVisible());

  for (const [index, game] of ["POKETS", "SPROUT", "TETRIBIT"].entries()) {
    await page.locator(`.shelf img[src*=${game}]`).click();
    await page.getByRole("heading", { name: `${game}.EXE` }).waitFor();
    const emulatorLoaded = asked.some((url) => url.includes("js-dos"));
    assert.equal(emulatorLoaded, index > 0);
    await button(page, "Play").click();
    await gameTitle(page);
    await stop(page);
    await page.getByRole("link", { name: "Open another picture" }).click();
  }
});

test("pokets.html plays a game from its own shelf, from a file and with no network", async (t) => {
  const page = await visit(t, { address: pathToFileURL(join(setting("POKETS_SITE"), "pokets.html")).href, offline: true });
  await page.locator(".shelf a").first().click();
  await button(page, "Play").click();
  await gameTitle(page);
});

test("the first screen is at most 600 KB besides the WebAssembly, and takes a picture before that has come", async (t) => {
  const page = await visit(t);
  const [asked, held] = [new Set(), []];
  await page.route("**/*", (route) => {
    const name = route.request().url().split("/folder/")[1] || "index.html";
    if (name.endsWith(".wasm")) return held.push(route);
    asked.add(name);
    return route.continue();
  });
  await page.reload();
  await page.locator("#picture-file").setInputFiles(join(setting("POKETS_SITE"), "games/TETRIBIT.PNG"));
  await page.locator("#reading").waitFor();
  await eventually(() => held[0].continue());
  await button(page, "Play").waitFor();
  const bytes = [...asked].reduce((sum, name) => sum + statSync(join(setting("POKETS_SITE"), name)).size, 0);
  assert.ok(asked.has("games/SPROUT.JPG") && bytes <= 600_000, `${[...asked]} are ${bytes} bytes`);
});

test("js-dos comes unchanged, with its licence, its version and the address of its source", () => {
  const ours = (path) => readFileSync(join(setting("POKETS_SITE"), path));
  const theirs = (path) => readFileSync(new URL(`../node_modules/emulators/${path}`, import.meta.url));
  for (const name of ["emulators.js", "wdosbox.js", "wdosbox.wasm"]) {
    assert.ok(ours(`js-dos/${name}`).equals(theirs(`dist/${name}`)), name);
  }
  assert.ok(ours("js-dos/LICENSE").equals(theirs("LICENSE")));
  const { version, repository } = JSON.parse(theirs("package.json"));
  assert.ok(ours("LICENSES.txt").includes(`version ${version},`));
  assert.ok(ours("LICENSES.txt").includes(repository.url.replace(/^git\+|\.git$/g, "")));
});
