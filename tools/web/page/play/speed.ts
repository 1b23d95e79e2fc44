/** The speed of the emulated processor, in DOSBox's cycles: instructions in a millisecond. */

import type { CommandInterface } from "emulators/dist/types/emulators.js";

/** As many as the device can do. */
const MOST = 0;
/** Each is about half as fast again, from a little over the first PC to a 486. */
const STEPS = [100, 200, 300, 500, 750, 1000, 1500, 2000, 3000, 4500, 7000, 10_000, 15_000, 25_000, 40_000];
/** What DOSBox takes unless it is told, until a program enters protected mode. */
const USUAL = 3000;

/** DOSBox's configuration, with the speed that the player chose before. */
export function withSpeed(config: string, cycles: number | undefined): string {
  return cycles === undefined ? config : `${config}\n[cpu]\ncycles=${cycles === MOST ? "max" : `fixed ${String(cycles)}`}\n`;
}

export class Speed {
  readonly #dos: CommandInterface;
  /** What the game has if the player changes nothing. */
  #own: number;
  chosen: number | undefined;

  /** `config` is the game's own. */
  constructor(dos: CommandInterface, config: string, chosen: number | undefined) {
    this.#dos = dos;
    this.chosen = chosen;
    const [, kind, cycles] = /^cycles=(fixed|auto|max)(?: (\d+)(?![\d%]))?/m.exec(config) ?? [];
    this.#own = kind === "max" ? MOST : Number(cycles ?? USUAL);
    dos.events().onMessage((_, text) => {
      if (String(text).includes("switched to max cycles")) this.#own = MOST;
    });
  }

  get #now(): number {
    return this.chosen ?? this.#own;
  }

  /** The speed that is one step slower or faster, if there is any. */
  next(step: -1 | 1): number | undefined {
    const steps = [...new Set([...STEPS, this.#own, this.#now])].filter((cycles) => cycles !== MOST).sort((a, b) => a - b);
    return [...steps, MOST][(this.#now === MOST ? steps.length : steps.indexOf(this.#now)) + step];
  }

  step(step: -1 | 1): void {
    const cycles = this.next(step);
    if (cycles === undefined) return;
    this.chosen = cycles === this.#own ? undefined : cycles;
    for (const event of cycles === MOST ? ["auto_adjust:1"] : ["auto_adjust:0", `cycles:${String(cycles)}`]) {
      this.#dos.sendBackendEvent({ type: "wc-trigger-event", event });
    }
  }

  toString(): string {
    return this.#now === MOST ? "Full speed" : `${this.#now.toLocaleString("en")} cycles`;
  }
}
