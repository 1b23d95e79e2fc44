/** The browser's database: the versions that have been played, and each file that they changed. */

import type { Change, VersionRecord } from "../wasm/pokets_web.js";

const VERSIONS = "versions";
const CHANGES = "changes";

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
function undoPath({ key }: VersionRecord): string {
  return `${key}.undo`;
}

function outcome<T>(request: IDBRequest<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    request.onsuccess = (): void => {
      resolve(request.result);
    };
    request.onerror = (): void => {
      reject(request.error ?? new Error("the database failed"));
    };
  });
}

/** Each use has a connection of its own, so one that failed or that the browser has closed is never met again. */
async function transaction(mode: IDBTransactionMode): Promise<IDBTransaction> {
  const request = indexedDB.open("pokets", 1);
  request.onupgradeneeded = (): void => {
    request.result.createObjectStore(VERSIONS, { keyPath: "key" });
    request.result.createObjectStore(CHANGES, { keyPath: "path" });
  };
  const database = await outcome(request);
  const begun = database.transaction([VERSIONS, CHANGES], mode);
  // This waits for the transaction.
  database.close();
  return begun;
}

async function read<T>(table: string, range?: IDBKeyRange): Promise<T[]> {
  return outcome((await transaction("readonly")).objectStore(table).getAll(range) as IDBRequest<T[]>);
}

/** The last played first. */
export async function loadVersions(): Promise<VersionRecord[]> {
  return (await read<Played>(VERSIONS)).sort((a, b) => b.time - a.time);
}

export async function loadChanges(stores: string[]): Promise<Change[]> {
  // "0" comes right after "/".
  const ranges = stores.map((store) => IDBKeyRange.bound(`${store}/`, `${store}0`, false, true));
  return (await Promise.all(ranges.map((range) => read<Change>(CHANGES, range)))).flat();
}

export async function loadUndo(version: VersionRecord): Promise<Undo | undefined> {
  return (await read<Undo>(CHANGES, IDBKeyRange.only(undoPath(version))))[0];
}

/** Makes the player's own edit. The way back from it, if any, takes the place of the last one. */
export function storeEdit(version: VersionRecord, { put, forget }: Edit, undo: Undo | undefined): Promise<void> {
  const path = undoPath(version);
  const record = undo && { ...undo, path };
  return record ? storeChanges(version, [...put, record], forget) : storeChanges(version, put, [...forget, path]);
}

/** Stores all of `changes` or none, and notes that `version` was played now. The paths in `forgotten` go. */
export async function storeChanges(version: VersionRecord, changes: { path: string }[], forgotten: string[] = []): Promise<void> {
  const writing = await transaction("readwrite");
  writing.objectStore(VERSIONS).put({ ...version, time: Date.now() } satisfies Played);
  for (const change of changes) writing.objectStore(CHANGES).put(change);
  for (const path of forgotten) writing.objectStore(CHANGES).delete(path);
  return new Promise((resolve, reject) => {
    writing.oncomplete = (): void => {
      resolve();
    };
    writing.onabort = (): void => {
      reject(writing.error ?? new Error("the database failed"));
    };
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
