// What the tests of Make share.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { basename } from "node:path";

import { button, download, visit } from "./support.js";

/** A first visit to Make, with its choices of layout and format unfolded. */
export async function workshop(t, options) {
  const page = await visit(t, options);
  await page.getByRole("link", { name: "Make" }).click();
  await page.getByText("Layout and format").click();
  return page;
}

/** Presses a button that makes a picture, and returns all that the page then says of it. */
export async function make(page, label = "Make the picture") {
  await button(page, label).click();
  await page.locator("#making").waitFor({ state: "hidden" });
  const said = await page.locator("#outcome").innerText();
  assert.doesNotMatch(said, /--[a-z]/, "the page names a flag");
  assert.doesNotMatch(said, /\w\.\.$/m, "a sentence ends twice");
  return said;
}

/** The same, for a picture that must have the bytes of the file `expected`. */
export async function makesTheSame(page, expected, label) {
  const said = await make(page, label);
  assert.ok(await page.locator("#made").isVisible(), said);
  const { bytes } = await download(page, "#made-download");
  assert.ok(bytes.equals(readFileSync(expected)), `the page's ${basename(expected)} differs from the command's`);
  return said;
}
