import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { unzipSync } from "fflate";

import { exe, plain } from "./programs.js";
import { PHONE, button, cover, download, drop, embed, file, folder, noise, open, shows, single, visit } from "./support.js";
import { make, makesTheSame, workshop } from "./workshop.js";

/** A program that shows green, with so many bytes after it that do not compress. */
const game = (length) => Buffer.concat([exe(plain(2)), noise(length)]);
const status = (page, words) => page.locator("#set-status").getByText(words).waitFor();
const slots = (page) => page.locator("#set-disks .in").allInnerTexts();

/** The paths of a set's disks. */
function set(name, contents, count, ...options) {
  const stem = embed(file(`${name}.EXE`, contents), `${name}.jpg`, "--layout", "disk", ...options).replace(/\.jpg$/, "");
  return Array.from({ length: count }, (_, at) => `${stem}-${at + 1}.jpg`);
}

test("disks come in one after another, however they are brought, with strays named and skipped", async (t) => {
  const page = await visit(t, PHONE);
  const contents = game(110_000);
  const disks = set("QUEST", contents, 4, "--size", "640");
  const others = set("OTHER", game(111_000), 4, "--size", "640");

  await open(page, disks[3]);
  await status(page, "Disk 4 of 4 is in. 2 more are needed");
  await page.locator("#more-disks").setInputFiles([disks[3], cover("holiday.png", 64, 64), disks[0], others[0]]);
  await status(page, "Disks 1 and 4 of 4 are in. 1 more is needed");
  assert.deepEqual(await slots(page), ["1", "4"]);
  assert.match(await page.locator("#skipped").innerText(), /Could not read holiday\.png: no game was found/);
  const { y, height } = await page.locator("#skipped").boundingBox();
  assert.ok(y >= 0 && y + height <= PHONE.viewport.height, `what was skipped ends at ${y + height}`);
  assert.match(await page.locator("#games").innerText(), /OTHER\.EXE[^]*another set.*from OTHER-1\.jpg/);
  assert.ok(await page.locator("#found").isHidden());

  // By way of the first screen.
  await open(page, file("renamed", readFileSync(disks[1])));
  assert.deepEqual(await download(page, "#found-download"), { name: "QUEST.EXE", bytes: contents });

  await page.getByText("It is kept in My games").waitFor();
  await page.locator("#set-kept").getByText("are kept").waitFor({ state: "attached" });
  await page.reload();
  await page.locator("#waiting").getByText("OTHER.EXE").waitFor();
  assert.equal(await page.locator("#waiting button").count(), 1);
  await drop(page, disks[2]);
  await page.locator("#found").getByText("4 of 4").waitFor();

  // A set that is put away is forgotten.
  await drop(page, others[2]);
  await status(page, "Disks 1 and 3 of 4 are in");
  await button(page, "Put these away").click();
  await page.locator("#home").waitFor();
  await open(page, others[0]);
  await status(page, "Disk 1 of 4 is in");
  await drop(page, others[1]);
  await drop(page, others[2]);
  await page.locator("#found").waitFor();
});

test("the disks that are in wait while other games are opened", async (t) => {
  const page = await visit(t);
  const disks = set("WAIT", game(110_000), 4, "--size", "640");
  const opened = (name) => page.locator("#picture:has(#found:visible)").getByRole("heading", { name }).waitFor();
  await open(page, disks[3]);
  for (const name of ["ONE.COM", "TWO.COM"]) {
    await drop(page, single(name, plain(name.charCodeAt(0) % 8)));
    await opened(name);
  }
  await drop(page, disks[0]);
  await status(page, "Disks 1 and 4 of 4 are in");

  // Back shows them again, so they count again.
  await button(page, "Put these away").click();
  await page.locator("#home").waitFor();
  await page.goBack();
  await status(page, "Disks 1 and 4 of 4 are in");
  await drop(page, disks[1]);
  await opened("WAIT.EXE");
});

test("for a chat, a game that is too large for a sturdy picture gets a set, which downloads both ways and plays", async (t) => {
  const page = await workshop(t);
  const contents = game(200_000);
  const disks = set("Big v1.9", contents, 3);
  await page.locator("#game-file").setInputFiles(file("Big v1.9.EXE", contents));
  assert.match(await make(page), /set of 3 disks, and any 2 of them open the game/);

  const zip = await download(page, "#made-download");
  const inside = Object.entries(unzipSync(zip.bytes));
  assert.deepEqual(inside.map(([name]) => name), [1, 2, 3].map((number) => `Big v1.9-${number}.jpg`));
  assert.ok(inside.every(([, bytes], at) => readFileSync(disks[at]).equals(bytes)), "the page's disks differ from the command's");
  const second = await download(page, "#made-set a:nth-child(2)");
  assert.ok(second.name === "Big v1.9-2.jpg" && second.bytes.equals(inside[1][1]));

  await open(page, file(zip.name, zip.bytes));
  await button(page, "Play").click();
  await shows(page, "green");
});

test("a game that is too large gets the way that works, as one button", async (t) => {
  const page = await workshop(t);
  await page.locator("#layout").selectOption("sturdy");
  const middling = file("MIDDLE.EXE", game(140_000));
  await page.locator("#game-file").setInputFiles(middling);
  assert.match(await make(page), /compressed, this file has \d+ bytes/i);
  const said = await makesTheSame(page, embed(middling, "middle.jpg", "--layout", "disk"), "Put it on disks instead");
  assert.doesNotMatch(said, /No spare/);

  await page.locator("#game-file").setInputFiles(file("VAST.EXE", game(7_000_000)));
  assert.match(await make(page), /32 disks(?![^]*hidden layout)/);
  assert.match(await make(page, "Make a picture to send as a file"), /read back/);
});

test("no disk is forgotten, and the page shows what was just added", async (t) => {
  const page = await visit(t);
  const [first, second] = [set("FIRST", game(110_000), 4, "--size", "640"), set("SECOND", game(50_000), 3, "--size", "640")];
  const opened = (name) => page.locator("#picture:has(#found:visible)").getByRole("heading", { name }).waitFor();
  const says = (part, words) => page.locator(part).getByText(words).waitFor();

  // Each disk is saved over the one before, as a chat's pictures are.
  await drop(page, file("image.jpg", readFileSync(first[0])));
  await status(page, "Disk 1 of 4 is in");
  await open(page, cover("holiday.png", 64, 64));
  assert.equal(await page.locator("#picture-title").innerText(), "holiday.png");
  assert.equal((await page.locator("#picture-failure").innerText()).match(/\.(\s|$)/g).length, 3);
  await says("#picture-failure", /^No game was found in this picture\.$/);
  assert.ok(await page.locator("#set").isHidden());

  await page.getByRole("link", { name: "Open", exact: true }).click();
  await says("#waiting", "waits for 2 more disks");
  await page.locator(".shelf a").last().click();
  await opened("TETRIBIT.EXE");
  assert.ok(await page.locator("#skipped").isHidden());
  await drop(page, file("image.jpg", readFileSync(first[1])));
  await status(page, "Disks 1 and 2 of 4 are in");
  await drop(page, first[1]);
  await says("#repeats", "Disk 2 of 4 is already in.");

  // Another set is finished in between, and its spare leaves it on offer.
  for (const disk of second) await drop(page, disk);
  await says("#found-facts", "3 of 3");
  await opened("SECOND.EXE");
  await page.goBack();
  await page.goBack();
  await drop(page, file("image.jpg", readFileSync(first[3])));
  await opened("FIRST.EXE");
  assert.ok(await page.locator("#waiting button").count() === 0);
});

test("a folder of disks opens, and a whole set beside a program is a choice", async (t) => {
  const page = await visit(t);
  const disks = set("BOXED", game(50_000), 3, "--size", "640");
  await drop(page, folder("box", { "1.jpg": readFileSync(disks[0]), "more/2.jpg": readFileSync(disks[1]), "notes.txt": "Enjoy!" }));
  await page.locator("#picture:has(#found:visible)").getByRole("heading", { name: "BOXED.EXE" }).waitFor();
  assert.ok(await page.locator("#skipped").isHidden());
  await drop(page, [...disks, file("RED.COM", plain(4))]);
  await page.getByRole("heading", { name: "2 different games" }).waitFor();
  await page.getByRole("button", { name: "RED.COM" }).click();
  assert.deepEqual(await download(page, "#found-download"), { name: "RED.COM", bytes: plain(4) });
});
