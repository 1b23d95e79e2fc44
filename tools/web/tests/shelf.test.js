// These need only the built site, so `cargo xtask release` runs them on its archive too.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { gameTitle, setting } from "./site.js";
import { visit } from "./support.js";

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
    await page.getByRole("button", { name: "Play" }).click();
    await gameTitle(page);
    await page.getByRole("button", { name: "Stop" }).click();
    await page.getByRole("link", { name: "Open another picture" }).click();
  }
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
