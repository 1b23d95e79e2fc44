/** Carries a game's files from the browser's database to DOSBox's disk, and back. */

import { Failure } from "../failure.js";
import type { Loader } from "../loader.js";
import type { Change, Disk, Program } from "../wasm/pokets_web.js";
import { loadChanges, loadVersions, storeChanges } from "./store.js";

/** The disk to boot, with the saves on it. If the database fails, `warn` is told and the game goes without. */
export async function restore(loader: Loader, program: Program, warn: (failure: Failure) => void): Promise<Disk> {
  const without = (error: unknown): never[] => {
    warn(notKept(error));
    return [];
  };
  const versions = await loadVersions().catch(without);
  const changes = await loadChanges(await loader.call("stores", program, versions)).catch(without);
  const disk = await loader.call("install", program, versions, changes);
  await storeChanges(disk.version, disk.inherited).catch(without);
  return disk;
}

export class Saves {
  readonly #disk: Disk;
  /** What the database has not taken yet, by path. */
  readonly #waiting = new Map<string, Change>();

  constructor(disk: Disk) {
    this.#disk = disk;
  }

  /** Stores those of `changes` that last, and any that could not be stored before. */
  async keep(changes: Change[]): Promise<void> {
    for (const change of changes) {
      if (this.#disk.stores.some((store) => change.path.startsWith(`${store}/`))) this.#waiting.set(change.path, change);
    }
    if (this.#waiting.size === 0) return;
    await storeChanges(this.#disk.version, [...this.#waiting.values()]).catch((error: unknown) => {
      throw notKept(error);
    });
    this.#waiting.clear();
  }
}

function notKept(error: unknown): Failure {
  const why = error instanceof Error ? error.message || error.name : String(error);
  return new Failure({ cause: `saves are not being kept (${why})`, remedy: "Let this site store data, or free some space." });
}
