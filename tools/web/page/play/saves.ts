/** Carries a game's files from the browser's database to DOSBox's disk, and back. */

import { Failure } from "../failure.js";
import type { Loader } from "../loader.js";
import type { Change, Disk, Program, Version } from "../wasm/pokets_web.js";
import { askToLast, claim, loadChanges, loadVersions, storeChanges } from "./store.js";

/** What the player has asked for, besides playing. */
export interface Wish {
  /** The program to start, now and from now on. */
  start?: string;
  /** Show the programs, and start none. */
  choose?: boolean;
  /** Saves to put in the database first, and the paths of those to delete. */
  put?: Change[];
  forget?: string[];
}

export class Saves {
  readonly disk: Disk;
  /** Every path that this run has changed, with whether it is still there. */
  readonly changed = new Map<string, boolean>();
  /** What the database has not taken yet, by path. */
  readonly #waiting = new Map<string, Change>();
  /** Whether the database lacks something, if only the news that this version was played. */
  #behind = true;
  /** Set while the game runs without saves that it may have: fails unless it turns out to have none. */
  #checkUnread: (() => Promise<void>) | undefined;

  private constructor(disk: Disk, checkUnread?: () => Promise<void>) {
    this.disk = disk;
    this.#checkUnread = checkUnread;
    for (const change of disk.inherited) this.#waiting.set(change.path, change);
  }

  /** Puts the saves on a disk, and keeps other tabs from them until `release` fires. */
  static async restore(loader: Loader, program: Program, wish: Wish, release: AbortSignal): Promise<Saves> {
    const known = await twice(loadVersions);
    const { version, stores, locks } = await loader.call("identify", program, known ?? []);
    for (const lock of locks) {
      if (await claim(lock, release)) continue;
      const remedy = "Two copies would overwrite each other's saves. Stop it there, or close that tab, and try again.";
      throw new Failure({ cause: "this game is being played in another tab", remedy });
    }
    if (wish.put ?? wish.forget) await edit(known?.find(({ key }) => key === version.key) ?? version, wish);
    const changes = known && (await twice(() => loadChanges(stores)));
    const disk = await loader.call("install", program, known ?? [], changes ?? [], wish.start);
    if (changes) return new Saves(disk);

    return new Saves(disk, async () => {
      const { stores } = await loader.call("identify", program, await loadVersions());
      if ((await loadChanges(stores)).length === 0) return;
      const remedy = "They are unharmed. Stop the game and play it again, to go on from them.";
      throw new Failure({ cause: "saves are not being kept, because the earlier ones could not be read at the start", remedy });
    });
  }

  /** Stores those of `changes` that last, and any that could not be stored before. Gives the reason, if it cannot. */
  async keep(changes: Change[]): Promise<Failure | undefined> {
    for (const change of changes) {
      if (!this.disk.drives.some(({ store }) => change.path.startsWith(`${store}/`))) continue;
      this.#waiting.set(change.path, change);
      this.changed.set(change.path, change.bytes !== undefined);
      this.#behind = true;
      askToLast();
    }
    if (!this.#behind) return undefined;
    try {
      await this.#checkUnread?.();
      this.#checkUnread = undefined;
      await storeChanges(this.disk.version, [...this.#waiting.values()]);
    } catch (error) {
      return error instanceof Failure ? error : notKept("saves are not being kept", error);
    }
    this.#waiting.clear();
    this.#behind = false;
    return undefined;
  }
}

/** What `read` gives, unless it fails two times. */
function twice<T>(read: () => Promise<T>): Promise<T | undefined> {
  return read().catch(read).catch(() => undefined);
}

async function edit(version: Version, { put = [], forget }: Wish): Promise<void> {
  await storeChanges(version, put, forget).catch((error: unknown) => {
    throw notKept("the saves could not be changed", error);
  });
}

function notKept(cause: string, error: unknown): Failure {
  const why = error instanceof Error ? error.message || error.name : String(error);
  return new Failure({ cause: `${cause} (${why})`, remedy: "Let this site store data, or free some space." });
}
