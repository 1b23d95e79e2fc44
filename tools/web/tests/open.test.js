import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, truncateSync } from "node:fs";
import { test } from "node:test";

import { zipSync } from "fflate";

import { floppy } from "./floppy.js";
import { exe, plain } from "./programs.js";
import { PHONE, button, cover, download, drop, embed, file, focused, folder, noise, open, pokets, shows, visit } from "./support.js";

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
  const keepsTheAnswer = async () => assert.ok(!(await page.content()).includes(crc32Of(marked)), "the page gives the answer away");
  await keepsTheAnswer();

  for (const [wrong, cause] of [["12345678", /No program in the picture has the CRC32 12345678/], ["xyz", /eight hex digits/]]) {
    await page.getByLabel("CRC32").fill(wrong);
    await page.keyboard.press("Enter");
    await page.getByRole("alert").getByText(cause).waitFor();
    assert.ok(await page.locator("#found").isHidden());
    await keepsTheAnswer();
  }
  await page.getByLabel("CRC32").fill(` 0x${crc32Of(marked).toLowerCase()} `);
  await page.keyboard.press("Enter");
  assert.deepEqual(await download(page, "#found-download"), { name: "OLD.EXE", bytes: program });
  await page.getByRole("button", { name: "Play" }).click();
  await shows(page, "green");
});

test("a failure gives the command's cause and remedy, in sight on a phone", async (t) => {
  const page = await visit(t, PHONE);
  const good = readFileSync(embed(file("GOOD.COM", PROGRAM), "good.gif"));
  const vast = file("vast.ppm", "P6 20000 20000 255\n");
  truncateSync(vast, 300_000_000);
  const sturdy = embed(file("WORN.COM", PROGRAM), "worn.jpg", "--layout", "sturdy");
  const copy = (name, ...changes) => file(name, execFileSync("convert", [sturdy, ...changes, `${name.split(".")[1]}:-`], { maxBuffer: 1e8 }));
  const bad = [
    cover("plain.png", 300, 600),
    file("cut.gif", good.subarray(0, 900)),
    file("text.png", "words"),
    file("empty.gif", ""),
    vast,
    copy("thumbnail.png", "-resize", "200x"),
    copy("scan.tiff"),
    file("half.jpg", readFileSync(sturdy).subarray(0, 20_000)),
  ];
  for (const picture of bad) {
    await open(page, picture);
    const [cause, remedy] = pokets("extract", picture, "-o", "unused").stderr.trim().split("\n");
    const shown = await page.locator("#picture-failure p").allInnerTexts();
    assert.equal(`pokets: ${picture}: ${shown[0]}`.toLowerCase(), `${cause}.`.toLowerCase());
    assert.equal(shown[1], remedy.trim());
    const { y, height } = await page.locator("#picture-failure").boundingBox();
    assert.ok(y >= 0 && y + height <= PHONE.viewport.height, `the failure of ${picture} ends at ${y + height}`);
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

test("a dropped link is answered, and one from the shelf opens", async (t) => {
  const page = await visit(t);
  const dropLink = async (address) => {
    const dataTransfer = await page.evaluateHandle((address) => {
      const transfer = new DataTransfer();
      transfer.setData("text/uri-list", address);
      return transfer;
    }, address);
    await page.dispatchEvent("main", "drop", { dataTransfer });
  };
  await dropLink(`${page.url()}elsewhere/game.png`);
  await page.getByRole("alert").getByText("That is a link").waitFor();

  await page.locator(".shelf a").last().dragTo(page.locator(".slot"));
  await page.getByRole("heading", { name: "TETRIBIT.EXE" }).waitFor();
  assert.ok(await page.locator("#refusal").isHidden());
});

test("a screenshot of two games offers both, and opens the one that is chosen", async (t) => {
  const page = await visit(t);
  const pictures = [["LEFT.COM", 1], ["RIGHT.COM", 4]].map(([name, colour]) => embed(file(name, plain(colour)), `${name}.png`, "--layout", "sturdy"));
  const both = execFileSync("convert", [...pictures, "-bordercolor", "white", "-border", "20", "+append", "bmp:-"], { maxBuffer: 1e8 });
  await open(page, file("both.bmp", both));
  assert.equal(await text(page, "#picture-title"), "2 different games");
  assert.ok(await page.locator("#found").isHidden());
  for (const [name, colour] of [["RIGHT.COM", 4], ["LEFT.COM", 1]]) {
    await page.getByRole("button", { name }).click();
    assert.deepEqual(await download(page, "#found-download"), { name, bytes: plain(colour) });
  }
});

test("a game opens as it came: a floppy image, a bundle or a folder; other archives are named", async (t) => {
  const page = await visit(t);
  const pair = { "ONE.COM": plain(1), "TWO.COM": plain(2) };
  const starts = async (program) => assert.match(await text(page, "#found-facts"), new RegExp(`^Size\\s+[\\d,]+ bytes\\s+Starts\\s+${program}$`));
  await open(page, file("a.jsdos", zipSync({ ...pair, ".jsdos/dosbox.conf": Buffer.from("[autoexec]\nmount c .\nc:\nTWO\n") })));
  await starts("TWO.COM");
  await open(page, file("b.dosz", zipSync({ ...pair, "AUTOBOOT.DBP": Buffer.from("C:\\ONE.COM") })));
  await starts("ONE.COM");
  await drop(page, folder("loose", { "GAME.COM": plain(1), "TITLE.GIF": "art" }));
  await page.getByRole("heading", { name: "loose.zip" }).waitFor();
  await starts("GAME.COM");

  const rar = file("game.rar", "Rar!\x1A\x07\0");
  await open(page, rar);
  assert.match(await text(page, "#picture-failure"), /RAR archive[^]*Unpack it/);
  await open(page, embed(rar, "rar.gif"));
  assert.match(await text(page, "#found-note"), /RAR archive.*Unpack it/);
  const cd = file("game.iso", "");
  truncateSync(cd, 600_000_000);
  await open(page, cd);
  assert.match(await text(page, "#picture-failure"), /CD image/);

  await open(page, file("c.img", floppy("GREEN   COM", plain(2))));
  await button(page, "Play").click();
  await shows(page, "green");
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
