/** One run of one game, from loading DOSBox to the last save. */

import type { CommandInterface } from "emulators/dist/types/emulators.js";

import type { Failure } from "../failure.js";
import { Loader } from "../loader.js";
import type { Disk, Program } from "../wasm/pokets_web.js";
import { type Emulator, loadEmulator, startEmulator } from "./emulator.js";
import { Saves, type Wish } from "./saves.js";

/** Milliseconds between looks at the disk: more after a slow look, which holds the game up. */
const SHORTEST_REST = 200;
const LONGEST_REST = 3000;
const REST_PER_LOOK = 10;
/** Milliseconds for the last look. A stuck emulator must not keep the next game waiting. */
const PATIENCE = 15_000;

export interface Observer {
  /** The game is on its disk, with its saves. */
  installed(disk: Disk): void;
  /** DOSBox is running, until `signal` says otherwise. */
  started(dos: CommandInterface, signal: AbortSignal): void;
  /** Why saves are not being kept, or that they are. The game goes on either way. */
  saving(failure: Failure | undefined): void;
}

/**
 * Settles when the program has ended or `stop` has fired, and all that it wrote is stored.
 * It gives nothing if no program ran, because the player has to choose one.
 */
export async function run(program: Program, wish: Wish, stop: AbortSignal, observer: Observer): Promise<Saves | undefined> {
  const loader = new Loader();
  const running = new AbortController();
  try {
    // It downloads while the saves are read, and a failure is met again below.
    loadEmulator().catch(() => undefined);
    const saves = await Saves.restore(loader, program, wish, running.signal);
    loader.close();
    observer.installed(saves.disk);
    const { boot } = saves.disk;
    if (!boot || wish.choose || stop.aborted) return undefined;

    const emulator = await startEmulator(boot, running.signal);
    observer.started(emulator.dos, running.signal);
    const patience = sleep(Infinity, stop).then(() => sleep(PATIENCE, running.signal));
    await Promise.race([keepSaving(emulator, saves, stop, observer), emulator.crash, patience]);
    return saves;
  } finally {
    running.abort();
    loader.close();
  }
}

async function keepSaving(emulator: Emulator, saves: Saves, stop: AbortSignal, observer: Observer): Promise<void> {
  for (;;) {
    const [last, before] = [stop.aborted, performance.now()];
    const changes = await emulator.changes();
    const rest = REST_PER_LOOK * (performance.now() - before);
    observer.saving(await saves.keep(changes));
    if (last || changes.some(({ path }) => path === saves.disk.boot?.endMark)) return;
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
