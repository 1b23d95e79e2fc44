/** Carries a game's files from the browser's database to DOSBox's disk, and back. */

import { Failure } from "../failure.js";
import type { Loader } from "../loader.js";
import type { Change, Disk, Program, Version } from "../wasm/pokets_web.js";
import { type Edit, askToLast, claim, loadChanges, loadVersions, storeChanges, storeEdit } from "./store.js";

/** What the player has asked for, besides playing. */
export interface Wish {
  /** The program to start, now and from now on. */
  start?: string;
  /** Show the programs, and start none. */
  choose?: boolean;
  /** What to change in the saves first, and the ZIP that is loaded by that. It is taken out once it has been done. */
  edit?: Edit & { loads?: string };
}

export class Saves {
  readonly disk: Disk;
  /** Every path that this run has changed, with whether it is still there. */
  readonly changed = new Map<string, boolean>();
  /** What the database has not taken yet, by path. */
  readonly #waiting = new Map<string, Change>();
  /** Everything that the game has saved, for when the database cannot be read. */
  readonly #files = new Map<string, Change>();
  /** Whether the database lacks something, if only the news that this version was played. */
  #behind = true;
  /** Set while the game runs without saves that it may have: fails unless it turns out to have none. */
  #checkUnread: (() => Promise<void>) | undefined;

  private constructor(disk: Disk, stored: Change[], checkUnread?: () => Promise<void>) {
    this.disk = disk;
    this.#checkUnread = checkUnread;
    for (const change of disk.inherited) this.#waiting.set(change.path, change);
    for (const change of [...disk.inherited, ...stored]) if (this.#lasts(change)) this.#files.set(change.path, change);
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
    await edit(known?.find(({ key }) => key === version.key) ?? version, stores, wish).catch((error: unknown) => {
      throw notKept("the saves could not be changed", error);
    });
    const changes = known && (await twice(() => loadChanges(stores)));
    const disk = await loader.call("install", program, known ?? [], changes ?? [], wish.start);
    if (changes) return new Saves(disk, changes);

    return new Saves(disk, [], async () => {
      const { stores } = await loader.call("identify", program, await loadVersions());
      if ((await loadChanges(stores)).length === 0) return;
      const remedy = "They are unharmed. Stop the game and play it again, to go on from them.";
      throw new Failure({ cause: "saves are not being kept, because the earlier ones could not be read at the start", remedy });
    });
  }

  /** The saves as they are now, and whether the database has them all. */
  async current(): Promise<{ changes: Change[]; kept: boolean }> {
    // Once this run is over, another tab may have played on.
    const stored = await loadChanges(this.disk.drives.map(({ store }) => store)).catch(() => undefined);
    const files = new Map([...(stored?.map((change) => [change.path, change] as const) ?? this.#files), ...this.#waiting]);
    return { changes: [...files.values()], kept: this.#waiting.size === 0 };
  }

  #lasts({ path }: Change): boolean {
    return this.disk.drives.some(({ store }) => path.startsWith(`${store}/`));
  }

  /** Stores those of `changes` that last, and any that could not be stored before. Gives the reason, if it cannot. */
  async keep(changes: Change[]): Promise<Failure | undefined> {
    for (const change of changes) {
      if (!this.#lasts(change)) continue;
      this.#files.set(change.path, change);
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

async function edit(version: Version, stores: string[], wish: Wish): Promise<void> {
  if (!wish.edit) return;
  const { put, loads: zip } = wish.edit;
  const before = new Map(zip === undefined ? [] : (await loadChanges(stores)).map((change) => [change.path, change]));
  const paths = put.map(({ path }) => path);
  const back = { put: paths.flatMap((path) => before.get(path) ?? []), forget: paths.filter((path) => !before.has(path)) };
  await storeEdit(version, wish.edit, zip === undefined ? undefined : { ...back, zip });
  delete wish.edit;
}

function notKept(cause: string, error: unknown): Failure {
  const why = error instanceof Error ? error.message || error.name : String(error);
  return new Failure({ cause: `${cause} (${why})`, remedy: "Let this site store data, or free some space." });
}
