import assert from "node:assert/strict";
import { readFileSync, truncateSync } from "node:fs";
import { test } from "node:test";

import { exe, plain } from "./programs.js";
import { cover, download, drop, embed, file, focused, folder, noise, open, pokets, shows, visit } from "./support.js";

const PROGRAM = Buffer.concat([plain(2), noise(1500)]);
const text = (page, selector) => page.locator(selector).innerText();
const crc32Of = (picture) => /\b[0-9A-F]{8}\b/.exec(pokets("verify", picture).stdout)[0];

test("a picture in any layout shows its name, size and CRC32, and downloads whole", async (t) => {
  const page = await visit(t);
  const [program, art] = [file("GREEN.COM", PROGRAM), cover("art.png", 320, 240)];
  for (const [layout, name] of [["classic", "a.bmp"], ["hidden", "b.gif"], ["sturdy", "c.jpg"]]) {
    const picture = embed(program, name, "--layout", layout, "--cover", art);
    await open(page, picture);
    assert.equal(await text(page, "#picture-title"), "GREEN.COM");
    assert.deepEqual(await page.locator("#found-facts dd").allInnerTexts(), [
      `${PROGRAM.length.toLocaleString("en")} bytes`,
      `${crc32Of(picture)} ✓ checked`,
      layout,
    ]);
    assert.deepEqual(await download(page, "#found-download"), { name: "GREEN.COM", bytes: PROGRAM });
  }
});

test("a dropped picture opens", async (t) => {
  const page = await visit(t);
  await drop(page, embed(file("DROP.COM", PROGRAM), "drop.gif"));
  await page.getByRole("heading", { name: "DROP.COM" }).waitFor();
});

test("a pasted screenshot of a sturdy picture plays", async (t) => {
  const page = await visit(t, { permissions: ["clipboard-read", "clipboard-write"] });
  const picture = readFileSync(embed(file("SHOT.COM", PROGRAM), "shot.png", "--layout", "sturdy"));
  const forum = await page.context().newPage();
  await forum.setContent(`<h1>Look at this</h1><img style="zoom: 0.7" src="data:image/png;base64,${picture.toString("base64")}">`);
  const screenshot = await forum.screenshot({ fullPage: true });
  await forum.close();

  await page.evaluate(async (base64) => {
    const png = new Blob([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))], { type: "image/png" });
    await navigator.clipboard.write([new ClipboardItem({ "image/png": png })]);
  }, screenshot.toString("base64"));
  await page.keyboard.press("ControlOrMeta+KeyV");
  await page.getByRole("heading", { name: "SHOT.COM" }).waitFor();
  await page.getByRole("button", { name: "Play" }).click();
  await shows(page, "green");
});

test("a picture made for DEBUG opens with its CRC32, and with no other", async (t) => {
  const program = exe(PROGRAM);
  const marked = embed(file("OLD.EXE", program), "marked.bmp");
  // An 8-bit BMP of the same shape and palette, whose pixels are only the program.
  const bmp = readFileSync(marked);
  bmp.fill(0, bmp.readUInt32LE(10)).set(program, bmp.readUInt32LE(10));
  const page = await visit(t);
  await open(page, file("OLD.BMP", bmp));
  assert.equal(await focused(page), "checksum-text");

  for (const [wrong, cause] of [["12345678", /CRC32 mismatch/], ["xyz", /eight hex digits/]]) {
    await page.getByLabel("CRC32").fill(wrong);
    await page.keyboard.press("Enter");
    await page.getByRole("alert").getByText(cause).waitFor();
    assert.ok(await page.locator("#found").isHidden());
  }
  await page.getByLabel("CRC32").fill(` 0x${crc32Of(marked).toLowerCase()} `);
  await page.keyboard.press("Enter");
  assert.deepEqual(await download(page, "#found-download"), { name: "OLD.EXE", bytes: program });
  await page.getByRole("button", { name: "Play" }).click();
  await shows(page, "green");
});

test("a failure gives the command's cause and remedy", async (t) => {
  const page = await visit(t);
  const good = readFileSync(embed(file("GOOD.COM", PROGRAM), "good.gif"));
  const vast = file("vast.ppm", "P6 20000 20000 255\n");
  truncateSync(vast, 300_000_000);
  const bad = [cover("plain.png", 64, 64), file("cut.gif", good.subarray(0, 900)), file("text.png", "words"), file("empty.gif", ""), vast];
  for (const picture of bad) {
    await open(page, picture);
    const [cause, remedy] = pokets("extract", picture, "-o", "unused").stderr.trim().split("\n");
    const shown = await page.locator("#picture-failure p").allInnerTexts();
    assert.equal(`pokets: ${picture}: ${shown[0]}`.toLowerCase(), `${cause}.`.toLowerCase());
    assert.equal(shown[1], remedy.trim());
    assert.ok(await page.locator("#found").isHidden());
  }
});

test("a cartridge lists its files, and what is no program offers only Download", async (t) => {
  const page = await visit(t);
  await open(page, embed(folder("list", { "game.com": plain(1), "data/1.map": "map" }), "list.gif"));
  assert.match(await text(page, "#found-facts"), /Starts\s+game\.com/);
  await page.getByText("2 files").click();
  assert.deepEqual(await page.locator("#found-files dt").allInnerTexts(), ["data/1.map", "game.com"]);

  await open(page, embed(file("letter.txt", "Dear reader"), "letter.gif"));
  assert.match(await text(page, "#found-note"), /cannot be played.*not a DOS program/i);
  assert.ok(await page.locator("#found-play").isHidden());
  assert.equal(await focused(page), "found-download");
});

test("a name is only ever text", async (t) => {
  const page = await visit(t);
  const markup = "<img src=x onerror=alert(1)>";
  await open(page, { name: `${markup}.gif`, mimeType: "image/gif", buffer: Buffer.from("GIF") });
  assert.equal(await text(page, "#picture-title"), `${markup}.gif`);

  const name = "&lt;b&gt; %PATH% 'игра'.com";
  await open(page, embed(file(name, PROGRAM), "name.gif"));
  assert.equal(await text(page, "#picture-title"), name);
  await page.getByRole("button", { name: "Play" }).click();
  await shows(page, "green");
  assert.equal(await text(page, "#play-title"), name);
});
