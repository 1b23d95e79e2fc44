/** One run of one game, from loading DOSBox to the last save. */

import type { CommandInterface } from "emulators/dist/types/emulators.js";

import type { Failure } from "../failure.js";
import { Loader } from "../loader.js";
import type { Program } from "../wasm/pokets_web.js";
import { type Emulator, loadEmulator, startEmulator } from "./emulator.js";
import { preferences } from "./preferences.js";
import { Saves, type Wish } from "./saves.js";
import { withSpeed } from "./speed.js";

/** Milliseconds between looks at the disk: more after a slow look, which holds the game up. */
const SHORTEST_REST = 200;
const LONGEST_REST = 3000;
const REST_PER_LOOK = 10;
/** Milliseconds for the last look. A stuck emulator must not keep the next game waiting. */
const PATIENCE = 15_000;

export interface Observer {
  /** The game is on its disk, with its saves. */
  installed(saves: Saves): void;
  /** DOSBox is running, until `signal` says otherwise. `catchUp` stores what the game has written, without waiting its turn. */
  started(dos: CommandInterface, signal: AbortSignal, catchUp: () => Promise<unknown>): void;
  /** The run has been stopped, and this is the game's last chance to save. */
  closing(): Promise<void>;
  /** Why saves are not being kept, or that they are. The game goes on either way. */
  saving(failure: Failure | undefined): void;
}

/**
 * Settles when the program has ended or `stop` has fired, and all that it wrote is stored.
 * It gives nothing if no program ran, because the player has to choose one, or to answer an offer of saves.
 */
export async function run(program: Program, wish: Wish, stop: AbortSignal, observer: Observer): Promise<Saves | undefined> {
  const loader = new Loader();
  const running = new AbortController();
  try {
    // It downloads while the saves are read, and a failure is met again below.
    loadEmulator().catch(() => undefined);
    const saves = await Saves.restore(loader, program, wish, running.signal);
    loader.close();
    observer.installed(saves);
    const { boot, offer } = saves.disk;
    if (!boot || offer || wish.choose || stop.aborted) return undefined;

    const config = withSpeed(boot.config, wish.isTrial ? undefined : preferences(saves.disk.game).cycles);
    const emulator = await startEmulator({ ...boot, config }, running.signal);
    // One look at a time, so that an older file is never stored over a newer one.
    let looking = Promise.resolve({ ended: false, took: 0 });
    const nextLook = (): Promise<Look> => (looking = looking.then((last) => (last.ended ? last : look(emulator, saves, observer))));
    observer.started(emulator.dos, running.signal, () => Promise.race([nextLook(), sleep(LONGEST_REST, running.signal)]));
    const patience = sleep(Infinity, stop).then(() => sleep(PATIENCE, running.signal));
    await Promise.race([keepSaving(nextLook, stop, observer), emulator.crash, patience]);
    return saves;
  } finally {
    running.abort();
    loader.close();
  }
}

interface Look {
  /** Whether the program has ended. */
  ended: boolean;
  /** For how many milliseconds the look held the game up. */
  took: number;
}

async function look(emulator: Emulator, saves: Saves, observer: Observer): Promise<Look> {
  const before = performance.now();
  const changes = await emulator.changes();
  const took = performance.now() - before;
  observer.saving(await saves.keep(changes));
  return { ended: changes.some(({ path }) => path === saves.disk.boot?.endMark), took };
}

async function keepSaving(nextLook: () => Promise<Look>, stop: AbortSignal, observer: Observer): Promise<void> {
  while (!stop.aborted) {
    const { ended, took } = await nextLook();
    if (ended) return;
    await sleep(Math.min(Math.max(REST_PER_LOOK * took, SHORTEST_REST), LONGEST_REST), stop);
  }
  await observer.closing();
  await nextLook();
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
