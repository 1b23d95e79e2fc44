/** Has one of our games save, by pressing the keys that a player would. DOS has no other way to tell a program. */

import type { CommandInterface } from "emulators/dist/types/emulators.js";

import { tap } from "./keyboard.js";
import type { Step } from "./our-games.js";
import { hasSign } from "./text-screen.js";

/** Milliseconds before a key is pressed again, since a new message ignores keys for a moment. */
const AGAIN = 1500;
const MOST_PRESSES = 8;

/** Watches the screen from now on. The function that it gives settles when the game has nothing left to save. */
export function saver(dos: CommandInterface, steps: Step[]): () => Promise<void> {
  let frame: Uint8Array = new Uint8Array();
  // A hidden tab's timers are slow, and it draws nothing, but DOSBox's frames still come.
  let onFrame: (() => void) | undefined;
  dos.events().onFrame((rgb) => {
    frame = rgb ?? frame;
    onFrame?.();
  });

  async function save(): Promise<void> {
    for (let presses = 0; presses < MOST_PRESSES; presses++) {
      const step = steps.find(({ when }) => when.every((sign) => hasSign(frame, sign)));
      if (!step) break;
      tap(dos, step.press);
      await new Promise<void>((resolve) => {
        setTimeout(resolve, AGAIN);
        onFrame = (): void => {
          if (hasSign(frame, step.until)) resolve();
        };
      });
    }
    onFrame = undefined;
  }

  // Two at once would press each key twice.
  let saving = Promise.resolve();
  return () => (saving = saving.then(save));
}
