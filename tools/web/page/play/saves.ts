/** Carries a game's files from the browser's database to DOSBox's disk, and back. */

import { notKept } from "../database.js";
import { Failure } from "../failure.js";
import type { Loader } from "../loader.js";
import type { Change, EmulatorDisk, Program } from "../wasm/pokets_web.js";
import { type Edit, askToLast, claim, loadChanges, loadVersions, storeChanges, storeEdit } from "./store.js";

/** What the player has asked for, besides playing. */
export interface Wish {
  /** The program to start, now and from now on. */
  start?: string;
  /** The answer to the offer of another game's saves. It is kept from when the game starts. */
  copy?: boolean;
  /** It is its maker's trial, so a speed that they once chose as a player does not count. */
  isTrial?: boolean;
  /** Show the programs, and start none. */
  choose?: boolean;
  /** What to change in the saves first, and the ZIP that is loaded by that. It is taken out once it has been done. */
  edit?: Edit & { loads?: string };
}

export class Saves {
  readonly disk: EmulatorDisk;
  /** Every path that this run has changed, with whether it is still there. */
  readonly changed = new Map<string, boolean>();
  /** What the database has not taken yet, by path. */
  readonly #waiting = new Map<string, Change>();
  /** The paths that the database has from before the game went on in another version. */
  readonly #outdated: Set<string>;
  /** Everything that the game has saved, for when the database cannot be read. */
  readonly #files = new Map<string, Change>();
  /** Whether the database lacks something, if only the news that this version was played. */
  #behind = true;
  /** Set while the game runs without saves that it may have: fails unless it turns out to have none. */
  #checkUnread: (() => Promise<void>) | undefined;

  private constructor(disk: EmulatorDisk, stored: Change[], checkUnread?: () => Promise<void>) {
    this.disk = disk;
    this.#checkUnread = checkUnread;
    this.#outdated = new Set(disk.outdated);
    for (const change of disk.inherited) this.#waiting.set(change.path, change);
    for (const change of [...this.#upToDate(stored), ...disk.inherited]) if (this.#lasts(change)) this.#files.set(change.path, change);
  }

  /** Puts the saves on a disk, and keeps other tabs from them until `release` fires. */
  static async restore(loader: Loader, program: Program, wish: Wish, release: AbortSignal): Promise<Saves> {
    const { game } = await loader.call("identify", program, (await twice(loadVersions)) ?? []);
    if (!(await claim(game, release))) {
      const remedy = "Two copies would overwrite each other's saves. Stop it there, or close that tab, and try again.";
      throw new Failure({ cause: "this game is being played in another tab", remedy });
    }
    const saves = await Saves.#install(loader, program, wish);
    if (!wish.edit || saves.disk.offer) return saves;
    try {
      // What the game takes from another version lies under the edit.
      await saves.#store();
      await edit(saves.disk, wish.edit);
    } catch (error) {
      throw notKept("the saves could not be changed", error);
    }
    delete wish.edit;
    return Saves.#install(loader, program, wish);
  }

  /** It reads the database anew, as another tab may have written until the game was claimed. */
  static async #install(loader: Loader, program: Program, wish: Wish): Promise<Saves> {
    const known = await twice(loadVersions);
    const { stores } = await loader.call("identify", program, known ?? []);
    const changes = known && (await twice(() => loadChanges(stores)));
    const disk = await loader.call("install", program, known ?? [], changes ?? [], wish.start, wish.copy);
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
    const stored = await loadOwn(this.disk).then(this.#upToDate.bind(this), () => undefined);
    const files = new Map([...(stored?.map((change) => [change.path, change] as const) ?? this.#files), ...this.#waiting]);
    return { changes: [...files.values()], kept: this.#waiting.size === 0 };
  }

  #upToDate(stored: Change[]): Change[] {
    return stored.filter(({ path }) => !this.#outdated.has(path));
  }

  #lasts({ path }: Change): boolean {
    return this.disk.drives.some(({ store }) => path.startsWith(`${store}/`));
  }

  /** Our own drive lasts for one run, so a file that the game writes there is kept on C:. */
  #rescued(change: Change): Change {
    const { boot } = this.disk;
    if (!boot) return change;
    const ours = boot.endMark.replace(/[^/]*$/, "");
    const isOwn = change.path === boot.endMark || boot.files.some(({ path }) => path === change.path);
    if (isOwn || !change.path.startsWith(ours) || change.path.endsWith("/")) return change;
    return { ...change, path: `${boot.rescueFolder}/${change.path.slice(ours.length)}` };
  }

  /** Stores those of `changes` that last, and any that could not be stored before. Gives the reason, if it cannot. */
  async keep(changes: Change[]): Promise<Failure | undefined> {
    for (const change of changes.map((written) => this.#rescued(written))) {
      if (!this.#lasts(change)) continue;
      this.#files.set(change.path, change);
      this.#waiting.set(change.path, change);
      this.changed.set(change.path, change.bytes !== undefined);
      this.#behind = true;
      askToLast();
    }
    try {
      if (this.#behind) await this.#store();
    } catch (error) {
      return notKept("saves are not being kept", error);
    }
    return undefined;
  }

  async #store(): Promise<void> {
    await this.#checkUnread?.();
    this.#checkUnread = undefined;
    const forgotten = [...this.#outdated].filter((path) => !this.#waiting.has(path));
    await storeChanges(this.disk.version, [...this.#waiting.values()], forgotten);
    this.#outdated.clear();
    this.#waiting.clear();
    this.#behind = false;
  }
}

/** What `read` gives, unless it fails two times. */
function twice<T>(read: () => Promise<T>): Promise<T | undefined> {
  return read().catch(read).catch(() => undefined);
}

function loadOwn({ drives }: EmulatorDisk): Promise<Change[]> {
  return loadChanges(drives.map(({ store }) => store));
}

async function edit(disk: EmulatorDisk, wanted: NonNullable<Wish["edit"]>): Promise<void> {
  const { put, loads: zip } = wanted;
  const before = new Map(zip === undefined ? [] : (await loadOwn(disk)).map((change) => [change.path, change]));
  const paths = put.map(({ path }) => path);
  const back = { put: paths.flatMap((path) => before.get(path) ?? []), forget: paths.filter((path) => !before.has(path)) };
  await storeEdit(disk.version, wanted, zip === undefined ? undefined : { ...back, zip });
}
