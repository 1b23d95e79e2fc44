/** The games that have been opened in this browser, and the disks of sets that are not yet whole. */

import { Database } from "../database.js";
import type { Game } from "../play/view.js";
import type { Bytes, Tally } from "../wasm/pokets_web.js";

/** What the shelf shows of a game. Its files are read only to play it. */
export interface Kept {
  id: string;
  title: string;
  /** A small JPEG of the picture that it came in. */
  picture: Bytes | undefined;
  /** The stores that may have its saves. */
  stores: string[];
  /** When it was last opened or played. */
  time: number;
}

export interface WaitingSet {
  id: string;
  tally: Tally;
}

const database = new Database("pokets games", { games: "id", files: "id", sets: "id" });

/** The latest first. */
export async function loadGames(): Promise<Kept[]> {
  return (await database.read<Kept>("games")).sort((a, b) => b.time - a.time);
}

export async function loadFiles({ id }: Kept): Promise<Game | undefined> {
  return (await database.read<{ game: Game }>("files", IDBKeyRange.only(id)))[0]?.game;
}

export function storeGame(kept: Kept, game?: Game): Promise<void> {
  return database.write((table) => {
    table("games").put(kept);
    if (game) table("files").put({ id: kept.id, game });
  });
}

export function forgetGame({ id }: Kept): Promise<void> {
  return database.write((table) => {
    for (const name of ["games", "files"] as const) table(name).delete(id);
  });
}

export function loadSets(): Promise<WaitingSet[]> {
  return database.read("sets");
}

/** A set that has gained a disk takes its old record's place, or else that stays. */
export function storeSets(put: WaitingSet[], forget: string[]): Promise<void> {
  return database.write((table) => {
    for (const set of put) table("sets").put(set);
    for (const id of forget) table("sets").delete(id);
  });
}
