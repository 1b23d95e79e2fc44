// Hiding 400 KB in a cover of 12 megapixels, on the page beside the command.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

import { setting, startSite } from "./site.js";

const ROUNDS = 3;

const scratch = mkdtempSync(join(tmpdir(), "pokets-bench-"));
const [game, cover, picture, usage] = ["game.bin", "cover.jpg", "out.png", "usage"].map((name) => join(scratch, name));
writeFileSync(game, createHash("shake128", { outputLength: 400_000 }).digest());
execFileSync("convert", ["-seed", "1", "-size", "2000x1500", "plasma:", "-resize", "200%", "-quality", "90", cover]);

/** Seconds by the clock and of the processor. @returns {[number, number]} */
function command() {
  const embed = [setting("POKETS_COMMAND"), "embed", game, "--cover", cover, "--force", "-o", picture];
  execFileSync("time", ["--format=%e %U %S", `--output=${usage}`, ...embed]);
  const [clock, user, system] = String(readFileSync(usage)).split(" ").map(Number);
  return [clock, user + system];
}

/** The same for a new browser, from the press of the button to the finished picture. @returns {Promise<[number, number]>} */
async function onThePage() {
  const site = await startSite();
  const page = await site.browser.newPage();
  await page.goto(`${site.address}#make`);
  await page.locator("#game-file").setInputFiles(game);
  await page.locator("#cover-file").setInputFiles(cover);
  await page.getByLabel("Sending as a file").check();
  const session = await site.browser.newBrowserCDPSession();
  const now = async () => {
    const { processInfo } = await session.send("SystemInfo.getProcessInfo");
    return [performance.now() / 1000, processInfo.reduce((sum, { cpuTime }) => sum + cpuTime, 0)];
  };
  const before = await now();
  await page.getByRole("button", { name: "Make the picture" }).click();
  await page.locator("#made").waitFor({ timeout: 0 });
  const after = await now();
  const [saved] = await Promise.all([page.waitForEvent("download"), page.locator("#made-download").click()]);
  assert.ok(readFileSync(await saved.path()).equals(readFileSync(picture)), "the two pictures differ");
  await site.close();
  return after.map((time, at) => time - before[at]);
}

const rounds = [];
while (rounds.length < ROUNDS) rounds.push([...command(), ...(await onThePage())]);
rmSync(scratch, { recursive: true });
const medians = [0, 1, 2, 3].map((at) => rounds.map((round) => round[at]).toSorted((a, b) => a - b)[(ROUNDS - 1) / 2]);
console.log(`\nHiding 400 KB in a JPEG of 4000x3000 pixels, as a PNG; medians of ${ROUNDS}\n`);
console.log("| Seconds | The command | The page | Ratio |\n|---|--:|--:|--:|");
for (const [at, kind] of ["By the clock", "Of the processor"].entries()) {
  console.log(`| ${kind} | ${medians[at].toFixed(1)} | ${medians[at + 2].toFixed(1)} | ${(medians[at + 2] / medians[at]).toFixed(1)} |`);
}
