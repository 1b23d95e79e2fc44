import assert from "node:assert/strict";
import { test } from "node:test";

import { COLOURS, KEYS, MOUSE, STRIPES, TONE, counter, plain } from "./programs.js";
import { photograph } from "./site.js";
import {
  button, cartridge, eventually, focused, hasKeys, play, playing, scanCodes, shows, single, stop, stored, visit,
} from "./support.js";

test("game keys reach DOS, and neither scroll the page nor move the focus", async (t) => {
  const page = await playing(t, single("KEYS.COM", KEYS));
  await page.evaluate(() => addEventListener("keydown", (event) => (window.unclaimed ||= !event.defaultPrevented)));
  const keys = { ArrowLeft: 75, ArrowRight: 77, ArrowUp: 72, ArrowDown: 80, Space: 57, Tab: 15, Enter: 28, Escape: 1 };
  Object.assign(keys, { Digit0: 11, Digit9: 10, KeyA: 30, KeyZ: 44, Backspace: 14, PageDown: 81, End: 79, F6: 64, Pause: 25 });
  for (const key of Object.keys(keys)) await page.keyboard.press(key);
  await hasKeys(page, Object.values(keys));
  assert.equal(await focused(page), "screen");
  assert.deepEqual(await page.evaluate(() => [scrollY, window.unclaimed]), [0, false]);

  // Reloading and zooming are left to the browser.
  for (const init of [{ code: "F5", key: "F5" }, ...[["Equal", "+"], ["Minus", "-"], ["Digit0", "0"]].map(([code, key]) => ({ code, key, ctrlKey: true }))]) {
    const send = (screen, init) => screen.dispatchEvent(new KeyboardEvent("keydown", { ...init, bubbles: true, cancelable: true }));
    assert.ok(await page.locator("#screen").evaluate(send, init), init.code);
  }
});

test("a held key repeats until it is let go, or the window loses the keyboard", async (t) => {
  const page = await playing(t, single("KEYS.COM", KEYS));
  const count = async (code) => (await scanCodes(page)).filter((other) => other === code).length;
  await page.keyboard.down("ArrowUp");
  await eventually(async () => assert.ok((await count(72)) >= 5));
  await page.keyboard.up("ArrowUp");
  // B marks the place in the keyboard's buffer.
  await page.keyboard.press("KeyB");
  await eventually(async () => assert.equal(await count(48), 1));
  const repeats = await count(72);
  await page.waitForTimeout(300);
  assert.equal(await count(72), repeats);

  await page.keyboard.down("KeyA");
  await page.evaluate(() => dispatchEvent(new Event("blur")));
  // Had A stayed down, this would be no new press.
  await page.keyboard.press("KeyC");
  await page.keyboard.press("KeyA");
  await eventually(async () => assert.deepEqual((await scanCodes(page)).slice(-2), [46, 30]));
});

test("the mouse moves and clicks", async (t) => {
  const page = await visit(t);
  await play(page, single("MOUSE.COM", MOUSE));
  await shows(page, "cyan");
  const { x, y, width, height } = await page.locator("#screen").boundingBox();
  await page.mouse.move(x + 0.4 * width, y + 0.2 * height);
  await shows(page, "blue");
  await page.mouse.move(x + 0.6 * width, y + 0.2 * height);
  await shows(page, "cyan");
  for (const [which, colour] of [["left", "red"], ["right", "magenta"]]) {
    await page.mouse.down({ button: which });
    await shows(page, colour);
    await page.mouse.up({ button: which });
    await shows(page, "cyan");
  }
  await button(page, "Hold mouse").click();
  await page.waitForFunction(() => document.pointerLockElement?.id === "screen");
});

test("sound plays, Mute silences it, and a tap brings it back when the browser has stopped it", async (t) => {
  const page = await visit(t);
  await page.evaluate(() => {
    const connect = AudioNode.prototype.connect;
    AudioNode.prototype.connect = function (to) {
      if (to instanceof AudioDestinationNode) connect.call(this, (window.ear = new AnalyserNode(to.context)));
      return connect.call(this, to);
    };
  });
  const loudness = () =>
    page.evaluate(() => {
      const samples = new Float32Array(2048);
      window.ear.getFloatTimeDomainData(samples);
      return Math.max(...samples) - Math.min(...samples);
    });
  await play(page, single("TONE.COM", TONE));
  await eventually(async () => assert.ok((await loudness()) > 0.05));
  await button(page, "Mute").click();
  // A gap in the sound would pass for one look, but not for these.
  await eventually(async () => {
    for (let look = 0; look < 100; look++) assert.equal(await loudness(), 0);
  });
  assert.equal(await focused(page), "screen");
  await button(page, "Mute").click();
  await eventually(async () => assert.ok((await loudness()) > 0.05));

  await page.evaluate(() => window.ear.context.suspend());
  await page.locator("#screen").click();
  await page.waitForFunction(() => window.ear.context.state === "running");
});

test("pixels are scaled evenly and sharply, in a window and on the full screen", async (t) => {
  const page = await visit(t, { viewport: { width: 1400, height: 920 } });
  const isCrisp = async () => {
    const { width, height, at } = await photograph(page);
    assert.deepEqual([width, height], [1280, 800]);
    for (let x = 0; x < width; x++) assert.deepEqual(at(x, 400), x % 8 < 4 ? [0, 0, 0] : COLOURS.white);
  };
  await play(page, single("STRIPES.COM", STRIPES));
  await eventually(isCrisp);
  await button(page, "Full screen").click();
  await page.waitForFunction(() => document.fullscreenElement?.contains(document.querySelector("#screen")));
  await eventually(isCrisp);
  await stop(page);
  await page.waitForFunction(() => !document.fullscreenElement);
});

test("one game stops and another starts; one that ends can be played again", async (t) => {
  const page = await playing(t, single("BLUE.COM", plain(1)));
  const workers = page.workers().length;
  await stop(page);
  await play(page, single("RED.COM", plain(4)));
  await shows(page, "red");
  await eventually(() => assert.equal(page.workers().length, workers));

  await stop(page);
  await play(page, single("ONCE.COM", counter("RUNS.DAT", { once: true })));
  for (const colour of ["blue", "green", "cyan"]) {
    await shows(page, colour);
    await page.keyboard.press("Space");
    await page.getByText("The program has ended").waitFor();
    await button(page, "Play again").click();
  }
});

test("a cartridge starts as it says, and its own DOSBox files do not overrule that", async (t) => {
  const orders = "[autoexec]\nmount c .\nc:\nblue.com\n";
  const files = { "go.bat": "red.com\r\n", "red.com": plain(4), "blue.com": plain(1) };
  const page = await visit(t);
  await play(page, cartridge("batch", { ...files, "dosbox.conf": orders, ".jsdos/dosbox.conf": orders }, "--start", "go.bat"));
  await shows(page, "red");
});

test("a batch file's EXIT ends the game and loses no save, and a crash is reported", async (t) => {
  const page = await visit(t);
  await play(page, cartridge("leaver", { "go.bat": "echo A>last.sav\r\nexit\r\n" }));
  await page.getByText("The program has ended").waitFor();
  await stored(page, "LAST.SAV", 65);

  await page.goBack();
  await play(page, single("ILLEGAL.COM", Buffer.from([0xfe, 0xd0])));
  await page.getByText("The emulator has crashed").waitFor();
  await page.goBack();
  await play(page, single("RED.COM", plain(4)));
  await shows(page, "red");
});
