/** The speed of the emulated processor, in DOSBox's cycles: instructions in a millisecond. */

import type { CommandInterface } from "emulators/dist/types/emulators.js";

/** As many as the device can do. */
const MOST = 0;
/** Each is about half as fast again, from a little over the first PC to a 486. */
const STEPS = [100, 200, 300, 500, 750, 1000, 1500, 2000, 3000, 4500, 7000, 10_000, 15_000, 25_000, 40_000];

/** DOSBox's configuration, with the speed that the player chose before. */
export function withSpeed(config: string, cycles: number | undefined): string {
  return cycles === undefined ? config : `${config}\n[cpu]\ncycles=${cycles === MOST ? "max" : `fixed ${String(cycles)}`}\n`;
}

export class Speed {
  readonly #dos: CommandInterface;
  #cycles: number | undefined;
  #isChosen = false;

  constructor(dos: CommandInterface) {
    this.#dos = dos;
  }

  /** Asks DOSBox, which goes to full speed by itself when a program enters protected mode. */
  async read(): Promise<void> {
    const { cpuMetrics } = await this.#dos.asyncifyStats();
    if (cpuMetrics && !this.#isChosen) this.#cycles = cpuMetrics.cpuAuto ? MOST : cpuMetrics.cpuMax;
  }

  /** The speed that is one step slower or faster, if there is any. */
  next(step: -1 | 1): number | undefined {
    const now = this.#cycles;
    if (now === undefined) return undefined;
    if (step === 1) return now === MOST ? undefined : (STEPS.find((cycles) => cycles > now) ?? MOST);
    return STEPS.filter((cycles) => now === MOST || cycles < now).at(-1);
  }

  set(cycles: number): void {
    [this.#cycles, this.#isChosen] = [cycles, true];
    for (const event of cycles === MOST ? ["auto_adjust:1"] : ["auto_adjust:0", `cycles:${String(cycles)}`]) {
      this.#dos.sendBackendEvent({ type: "wc-trigger-event", event });
    }
  }

  toString(): string {
    if (this.#cycles === undefined) return "";
    return this.#cycles === MOST ? "Full speed" : `${this.#cycles.toLocaleString("en")} cycles`;
  }
}
