// From choosing a picture to the game's title, for a first-time visitor on loopback.

import { join } from "node:path";

import { gameTitle, setting, startSite } from "./site.js";

const ROUNDS = 7;

/**
 * Milliseconds until the payload is shown, and until the title is, with Play pressed at once.
 * @param {Awaited<ReturnType<typeof startSite>>} site
 * @param {string} picture
 * @returns {Promise<[number, number]>}
 */
async function time(site, picture) {
  // A new context has an empty cache and no saves.
  const context = await site.browser.newContext();
  const page = await context.newPage();
  await page.goto(site.address);
  await page.evaluate(() => {
    addEventListener("change", () => performance.mark("chosen"), { capture: true, once: true });
    const play = document.querySelector("#found-play");
    const press = () => {
      performance.mark("opened");
      play.click();
    };
    play.addEventListener("focus", press, { once: true });
  });
  await page.locator("#picture-file").setInputFiles(picture);
  await gameTitle(page);
  const times = await page.evaluate(() =>
    ["opened", undefined].map((end) => performance.measure("", "chosen", end).duration),
  );
  await context.close();
  return times;
}

/** @param {number[]} samples @returns {string} */
function summary(samples) {
  const seconds = samples.toSorted((a, b) => a - b).map((milliseconds) => (milliseconds / 1000).toFixed(2));
  return `${seconds[(ROUNDS - 1) / 2]} s (slowest ${seconds.at(-1)})`;
}

const site = await startSite();
console.log(`Chromium ${site.browser.version()}, medians of ${ROUNDS}.\n`);
console.log("| Picture | Until it is open | Until the title |\n|---|---|---|");
for (const name of ["POKETS.PNG", "SPROUT.PNG", "TETRIBIT.PNG"]) {
  const rounds = [];
  while (rounds.length < ROUNDS) rounds.push(await time(site, join(setting("POKETS_SITE"), "games", name)));
  console.log(`| ${name} | ${summary(rounds.map(([open]) => open))} | ${summary(rounds.map(([, title]) => title))} |`);
}
await site.close();
