/** The browser's database: the versions that have been played, and each file that they changed. */

import { Database } from "../database.js";
import type { Change, VersionRecord } from "../wasm/pokets_web.js";

const VERSIONS = "versions";
const CHANGES = "changes";
const database = new Database("pokets", { [VERSIONS]: "key", [CHANGES]: "path" });

type Played = VersionRecord & { time: number };

/** Files to store, and the paths of those to delete. */
export interface Edit {
  put: Change[];
  forget: string[];
}

/** What takes back the last load of a ZIP. */
export interface Undo extends Edit {
  zip: string;
}

/** It lies among the changes, outside every store. */
function undoPath({ key }: { key: string }): string {
  return `${key}.undo`;
}

/** The last played first. */
export async function loadVersions(): Promise<VersionRecord[]> {
  return (await database.read<Played>(VERSIONS)).sort((a, b) => b.time - a.time);
}

function inStore(store: string): IDBKeyRange {
  // "0" comes right after "/".
  return IDBKeyRange.bound(`${store}/`, `${store}0`, false, true);
}

export async function loadChanges(stores: string[]): Promise<Change[]> {
  return (await Promise.all(stores.map((store) => database.read<Change>(CHANGES, inStore(store))))).flat();
}

export async function hasSaves(stores: string[]): Promise<boolean> {
  return (await Promise.all(stores.map((store) => database.count(CHANGES, inStore(store))))).some(Boolean);
}

/** Their versions stay known, or a program would again start from a copy of what an earlier release saved. */
export function forgetSaves(stores: string[]): Promise<void> {
  return database.write((table) => {
    for (const key of stores) for (const paths of [inStore(key), undoPath({ key })]) table(CHANGES).delete(paths);
  });
}

export async function loadUndo(version: VersionRecord): Promise<Undo | undefined> {
  return (await database.read<Undo>(CHANGES, IDBKeyRange.only(undoPath(version))))[0];
}

/** Makes the player's own edit. The way back from it, if any, takes the place of the last one. */
export function storeEdit(version: VersionRecord, { put, forget }: Edit, undo: Undo | undefined): Promise<void> {
  const path = undoPath(version);
  const record = undo && { ...undo, path };
  return record ? storeChanges(version, [...put, record], forget) : storeChanges(version, put, [...forget, path]);
}

/** Stores all of `changes` or none, and notes that `version` was played now. The paths in `forgotten` go. */
export function storeChanges(version: VersionRecord, changes: { path: string }[], forgotten: string[] = []): Promise<void> {
  return database.write((table) => {
    table(VERSIONS).put({ ...version, time: Date.now() } satisfies Played);
    for (const change of changes) table(CHANGES).put(change);
    for (const path of forgotten) table(CHANGES).delete(path);
  });
}

/** What only pages from HTTPS, localhost or a file have. */
const secure: Partial<Navigator> = navigator;

let lasting: Promise<boolean> | undefined;

/** Asks the browser, once, not to clear the database when it is short of space. */
export function askToLast(): void {
  lasting ??= secure.storage?.persist().catch(() => false);
}

export async function isLasting(): Promise<boolean> {
  return (await secure.storage?.persisted().catch(() => false)) ?? false;
}

/** Milliseconds in which a tab that is closing or reloading lets go of its locks. */
const LETTING_GO = 500;

/** Keeps `name` from other tabs until `release` fires. False if one of them has it. */
export async function claim(name: string, release: AbortSignal): Promise<boolean> {
  if (await lock(name, release)) return true;
  await new Promise((resolve) => setTimeout(resolve, LETTING_GO));
  return lock(name, release);
}

function lock(name: string, release: AbortSignal): Promise<boolean> {
  return new Promise((resolve) => {
    const hold = async (lock: Lock | null): Promise<void> => {
      resolve(lock !== null);
      if (!lock || release.aborted) return;
      await new Promise((released) => {
        release.addEventListener("abort", released);
      });
    };
    // Where the browser gives no locks, the game plays all the same.
    (secure.locks?.request(name, { ifAvailable: true }, hold) ?? Promise.reject(new Error())).catch(() => {
      resolve(true);
    });
  });
}
