/** One run of one game, from loading DOSBox to the last save. */

import type { CommandInterface } from "emulators/dist/types/emulators.js";

import { Loader } from "../loader.js";
import type { Disk, Program } from "../wasm/pokets_web.js";
import { type Emulator, loadEmulator, startEmulator } from "./emulator.js";
import { Saves, restore } from "./saves.js";

/** Milliseconds between looks at the disk: more after a slow look, which holds the game up. */
const SHORTEST_REST = 200;
const LONGEST_REST = 3000;
const REST_PER_LOOK = 10;
/** Milliseconds for the last look. A stuck emulator must not keep the next game waiting. */
const PATIENCE = 15_000;

export interface Observer {
  /** DOSBox is running `disk`, until `signal` says otherwise. */
  started(dos: CommandInterface, disk: Disk, signal: AbortSignal): void;
  /** The game goes on in spite of this. */
  warn: (error: unknown) => void;
}

/** Settles when the program has ended or `stop` has fired, and all that it wrote is stored. */
export async function run(program: Program, stop: AbortSignal, observer: Observer): Promise<void> {
  const loader = new Loader();
  const running = new AbortController();
  try {
    const [disk] = await Promise.all([restore(loader, program, observer.warn), loadEmulator()]);
    loader.close();
    const emulator = await startEmulator(disk, running.signal);
    if (!stop.aborted) observer.started(emulator.dos, disk, running.signal);
    const patience = sleep(Infinity, stop).then(() => sleep(PATIENCE, running.signal));
    await Promise.race([keepSaving(emulator, disk, stop, observer), emulator.crash, patience]);
  } finally {
    running.abort();
    loader.close();
  }
}

async function keepSaving(emulator: Emulator, disk: Disk, stop: AbortSignal, observer: Observer): Promise<void> {
  const saves = new Saves(disk);
  for (;;) {
    const [last, before] = [stop.aborted, performance.now()];
    const changes = await emulator.changes();
    const rest = REST_PER_LOOK * (performance.now() - before);
    await saves.keep(changes).catch(observer.warn);
    if (last || changes.some(({ path }) => path === disk.endMark)) return;
    await sleep(Math.min(Math.max(rest, SHORTEST_REST), LONGEST_REST), stop);
  }
}

function sleep(milliseconds: number, wake: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    const done = (): void => {
      wake.removeEventListener("abort", done);
      resolve();
    };
    wake.addEventListener("abort", done);
    if (wake.aborted) done();
    else if (milliseconds < Infinity) setTimeout(done, milliseconds);
  });
}
