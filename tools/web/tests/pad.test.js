// The pad under several fingers, the buttons setting, gamepads and the speed.

import assert from "node:assert/strict";
import { test } from "node:test";

import { zipSync } from "fflate";

import { EXTENDER, HELD, SPEEDOMETER } from "./programs.js";
import { PHONE, button, file, holds, play, playing, shows, single, stop, visit } from "./support.js";

const [ESC, W, ENTER, CTRL, Z, ALT, SPACE, UP, LEFT, RIGHT, DOWN] = [1, 17, 28, 29, 44, 56, 57, 72, 75, 77, 80];
const keen = () => file("keen.zip", zipSync({ "KEEN.COM": HELD, "KEEN.DAT": HELD, "POKETS.INI": Buffer.from("buttons = ctrl:Jump, alt:<b>Pogo, w:up, space:Fire") }));

/** Gives a function that puts the fingers at these points, and lifts any that is not given one. */
async function hand(page) {
  const browser = await page.context().newCDPSession(page);
  let down = [];
  const send = (type, points) => browser.send("Input.dispatchTouchEvent", { type, touchPoints: points });
  return async (...places) => {
    const points = places.flatMap((place, id) => (place ? { ...place, id } : []));
    const lifted = down.filter(({ id }) => !places[id]);
    if (lifted.length > 0) await send("touchEnd", lifted);
    if (points.length > 0) await send(points.length > down.length - lifted.length ? "touchStart" : "touchMove", points);
    down = points;
  };
}

/** The middle of one button, or the point halfway between two. */
async function at(page, ...names) {
  const boxes = await Promise.all(names.map((name) => button(page, name).boundingBox()));
  const mean = (of) => boxes.reduce((sum, box) => sum + of(box), 0) / boxes.length;
  return { x: mean(({ x, width }) => x + width / 2), y: mean(({ y, height }) => y + height / 2) };
}

test("one thumb slides through eight directions while the other holds two buttons", async (t) => {
  const page = await playing(t, single("HELD.COM", HELD), PHONE);
  const touch = await hand(page);
  const both = await at(page, "Ctrl", "Alt");
  const codes = { Up: UP, Right: RIGHT, Down: DOWN, Left: LEFT };
  await touch(await at(page, "Left"));
  await holds(page, [LEFT]);
  for (const names of ["Left Up", "Up", "Up Right", "Right", "Right Down", "Down", "Down Left"].map((names) => names.split(" "))) {
    await touch(await at(page, ...names), both);
    await holds(page, [CTRL, ALT, ...names.map((name) => codes[name])]);
  }
  await touch(await at(page, "Left", "Right"), await at(page, "Alt"), await at(page, "Space"));
  await holds(page, [ALT, SPACE]);
  await touch(await at(page, "Right"));
  await holds(page, [RIGHT]);
  await touch();
  await holds(page, []);
});

test("a game's buttons setting names its keys, and the player's own choice lasts for that game", async (t) => {
  const page = await playing(t, keen(), PHONE);
  const touch = await hand(page);
  const gives = async (names, codes) => {
    await touch(...(await Promise.all(names.map((name) => at(page, name)))));
    await holds(page, codes);
    await touch();
  };
  await gives(["Up"], [W]);
  await gives(["<b>Pogo"], [ALT]);
  await gives(["Esc"], [ESC]);

  for (const name of ["More", "Buttons"]) await button(page, name).tap();
  await page.getByLabel("Button 1", { exact: true }).selectOption("Z");
  await page.getByLabel("Button 1's label").fill("Hop");
  await page.getByLabel("Button 2's label").fill("Down");
  await page.getByLabel("Key for up").selectOption("Up");
  await button(page, "Keep these").tap();
  await gives(["Hop"], [Z]);
  assert.equal(await button(page, "Down").getAttribute("data-key"), "ArrowDown");
  await button(page, "Down.").waitFor();
  await stop(page);

  await page.reload();
  await play(page, single("HELD.COM", HELD));
  await shows(page, "blue");
  await gives(["Ctrl"], [CTRL]);
  await stop(page);
  await play(page, keen());
  await button(page, "Hop").waitFor();
  await shows(page, "blue");
  await gives(["Up"], [UP]);
  for (const name of ["More", "Buttons", "The game's own"]) await button(page, name).tap();
  await gives(["Jump"], [CTRL]);
});

test("a gamepad has the same keys, and lets go of them when it is unplugged", async (t) => {
  const page = await playing(t, keen());
  const gamepad = (pressed, axes = [0, 0]) =>
    page.evaluate(([pressed, axes]) => {
      const isNew = !window.pads?.[1];
      window.pads = [null, pressed && { axes, buttons: Array.from({ length: 17 }, (_, at) => ({ pressed: pressed.includes(at) })) }];
      navigator.getGamepads = () => window.pads;
      if (isNew) dispatchEvent(new Event("gamepadconnected"));
    }, [pressed, axes]);
  await gamepad([0, 1, 12]);
  await holds(page, [CTRL, ALT, W]);
  await gamepad([2, 9], [0.7, 0.7]);
  await holds(page, [SPACE, ENTER, RIGHT, DOWN]);
  await gamepad([8], [0.2, -0.1]);
  await holds(page, [ESC]);
  await gamepad(null);
  await holds(page, []);
});

test("Slower and Faster act at once, and are remembered for each game", async (t) => {
  const page = await visit(t);
  const picture = single("SPEED.COM", SPEEDOMETER);
  const says = (speed) => page.locator("#options-speed").getByText(speed).waitFor();
  await play(page, picture);
  await shows(page, "green");
  for (const name of ["More", "Faster", "Faster"]) await button(page, name).click();
  await shows(page, "cyan");
  for (let presses = 0; presses < 4; presses++) await button(page, "Slower").click();
  await shows(page, "blue");
  await says("1,500 cycles");
  await stop(page);

  await page.reload();
  await play(page, picture);
  await shows(page, "blue");
  await stop(page);
  // DOSBox gives a game in protected mode all that it has.
  await play(page, single("EXTENDER.COM", EXTENDER));
  await shows(page, "blue");
  await button(page, "More").click();
  await says("Full speed");
  assert.ok(await button(page, "Faster").isDisabled());
});
