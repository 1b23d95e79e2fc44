/** Carries a game's files from the browser's database to DOSBox's disk, and back. */

import type { CommandInterface } from "emulators/dist/types/emulators.js";
import type { FsNode } from "emulators/dist/types/protocol/protocol.js";

import { Failure, type Loader } from "../loader.js";
import type { Change, Disk, Identified, Program } from "../wasm/pokets_web.js";
import { loadChanges, loadVersions, storeChanges } from "./store.js";

export class Saves {
  readonly #loader: Loader;
  readonly #game: Identified;
  readonly #endMark: string;
  /** The disk as the database has it: every length, and js-dos's ZIP of what has been written. */
  #sizes: Map<string, number>;
  #zip: Uint8Array | null = null;
  #ended = false;

  private constructor(loader: Loader, game: Identified, disk: Disk) {
    this.#loader = loader;
    this.#game = game;
    this.#endMark = disk.endMark;
    this.#sizes = new Map(disk.sizes);
  }

  /** The disk to boot, with the saves on it. If the database fails, `warn` is told and the game goes without. */
  static async restore(loader: Loader, program: Program, warn: (failure: Failure) => void): Promise<[Uint8Array, Saves]> {
    const without = (error: unknown): never[] => {
      warn(notKept(error));
      return [];
    };
    const game = await loader.call("identify", program, await loadVersions().catch(without));
    const { version, predecessor, stores } = game;
    const inherited = predecessor
      ? await loader.call("inherit", predecessor, version, await loadChanges([predecessor.key]))
      : [];
    await storeChanges(version, inherited).catch(without);
    const disk = await loader.call("install", program, version.key, await loadChanges(stores).catch(without));
    return [disk.zip, new Saves(loader, game, disk)];
  }

  /** Whether the program had ended at the last sweep. */
  get ended(): boolean {
    return this.#ended;
  }

  /** Stores what has changed since the last sweep. js-dos has no event for a write, so call this often. */
  async sweep(dos: CommandInterface): Promise<void> {
    const sizes = new Map(list(await dos.fsTree(), ""));
    const zip = await dos.persist(true);
    this.#ended = sizes.has(this.#endMark);
    try {
      const changes = zip && !sameBytes(zip, this.#zip) ? await this.#loader.call("written", zip) : [];
      // The ZIP is the later of the two.
      for (const { path, bytes } of changes) sizes.set(path, bytes?.length ?? 0);
      const written = new Set(changes.map(({ path }) => path));

      // It lacks what has gone, new folders, and files that were only renamed.
      for (const path of this.#sizes.keys()) {
        if (!sizes.has(path)) changes.push({ path, bytes: undefined });
      }
      for (const [path, size] of sizes) {
        if (written.has(path) || size === this.#sizes.get(path) || !this.#lasts(path)) continue;
        const bytes = size === 0 ? new Uint8Array() : await read(dos, path);
        if (bytes) changes.push({ path, bytes });
      }
      await this.#store(changes);
    } catch (error) {
      throw notKept(error);
    }
    this.#sizes = sizes;
    this.#zip = zip;
  }

  #lasts(path: string): boolean {
    return this.#game.stores.some((store) => path.startsWith(`${store}/`));
  }

  async #store(changes: Change[]): Promise<void> {
    const lasting = changes.filter(({ path }) => this.#lasts(path));
    if (lasting.length > 0) await storeChanges(this.#game.version, lasting);
  }
}

function* list(folder: FsNode, inside: string): Generator<[string, number]> {
  for (const node of folder.nodes ?? []) {
    const path = inside + node.name + (node.nodes ? "/" : "");
    yield [path, node.size ?? 0];
    yield* list(node, path);
  }
}

/** js-dos never answers for a file that has just gone. It answers in order, though, so a later question ends the wait. */
function read(dos: CommandInterface, path: string): Promise<Uint8Array | undefined> {
  return Promise.race([dos.fsReadFile(path).catch(() => undefined), dos.fsTree().then(() => undefined)]);
}

function sameBytes(ours: Uint8Array, theirs: Uint8Array | null): boolean {
  return ours.length === theirs?.length && ours.every((byte, at) => byte === theirs[at]);
}

function notKept(error: unknown): Failure {
  const why = error instanceof Error ? error.message || error.name : String(error);
  return new Failure({ cause: `saves are not being kept (${why})`, remedy: "Let this site store data, or free some space." });
}
