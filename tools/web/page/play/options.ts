/** What lies behind More: the speed, the buttons and the screen as a cover. The game goes on meanwhile. */

import type { CommandInterface } from "emulators/dist/types/emulators.js";

import { find } from "../dom.js";
import type { EmulatorDisk, Program } from "../wasm/pokets_web.js";
import { changeButtons } from "./buttons-dialog.js";
import { USUAL_BUTTONS } from "./buttons.js";
import { mapButtons, screenPicture, tool, whilePaused } from "./controls.js";
import { ourGame } from "./our-games.js";
import { type Preferences, prefer, preferences } from "./preferences.js";
import { Speed } from "./speed.js";

const panel = find("#options", HTMLElement);
const moreButton = find("#play-more", HTMLButtonElement);
const steps = [[find("#options-slower", HTMLButtonElement), -1], [find("#options-faster", HTMLButtonElement), 1]] as const;
const unkept = find("#options-unkept", HTMLElement);
const covered = find("#options-covered", HTMLElement);

type Game = Program & { title: string };

let takeScreen: ((screen: Blob, game: Game) => void) | undefined;
let running: { dos: CommandInterface; game: Game; key: string; speed: Speed; ownButtons: string; buttons: string } | undefined;

/** Gives a game that has started its buttons, and offers its options until `stop` fires. */
export function connectOptions(dos: CommandInterface, game: Game, disk: EmulatorDisk, stop: AbortSignal): void {
  const { game: key, boot } = disk;
  const ownButtons = disk.buttons ?? ourGame(boot?.start)?.buttons ?? USUAL_BUTTONS;
  const { buttons = ownButtons } = preferences(key);
  running = { dos, game, key, speed: new Speed(dos), ownButtons, buttons };
  mapButtons(buttons);
  moreButton.disabled = false;
  unkept.hidden = true;
  stop.addEventListener("abort", () => {
    running = undefined;
    moreButton.disabled = true;
    showOptions(false);
  });
}

/** Says what Use this screen does with the picture. */
export function whenScreenIsTaken(take: (screen: Blob, game: Game) => void): void {
  takeScreen = take;
}

function showOptions(shown: boolean): void {
  covered.hidden = true;
  panel.hidden = !shown;
  moreButton.ariaExpanded = String(shown);
  showSpeed();
  if (shown) void running?.speed.read().then(showSpeed);
}

function showSpeed(): void {
  find("#options-speed", HTMLElement).textContent = running?.speed.toString() ?? "";
  for (const [button, step] of steps) button.disabled = running?.speed.next(step) === undefined;
}

function remember(changes: Preferences): void {
  if (running) unkept.hidden = prefer(running.key, changes);
}

tool(moreButton, () => {
  showOptions(moreButton.ariaExpanded !== "true");
});
for (const [button, step] of steps) {
  tool(button, () => {
    const cycles = running?.speed.next(step);
    if (cycles === undefined) return;
    running?.speed.set(cycles);
    remember({ cycles });
    showSpeed();
  });
}
tool(find("#options-cover", HTMLButtonElement), async () => {
  const [game, screen] = [running?.game, await screenPicture()];
  if (!game || !screen) return;
  takeScreen?.(screen, game);
  covered.hidden = false;
});
find("#options-buttons", HTMLElement).addEventListener("click", () => {
  const game = running;
  if (!game) return;
  void whilePaused(game.dos, async () => {
    const buttons = await changeButtons(game.buttons, game.ownButtons);
    if (buttons === undefined || game !== running) return;
    mapButtons((game.buttons = buttons));
    remember({ buttons: buttons === game.ownButtons ? undefined : buttons });
    showOptions(!unkept.hidden);
  });
});
