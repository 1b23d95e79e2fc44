/** The browser's database: the versions that have been played, and each file that they changed. */

import type { Change, Version } from "../wasm/pokets_web.js";

const VERSIONS = "versions";
const CHANGES = "changes";

type Played = Version & { time: number };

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

let database: Promise<IDBDatabase> | undefined;

async function transaction(mode: IDBTransactionMode): Promise<IDBTransaction> {
  if (!database) {
    const request = indexedDB.open("pokets", 1);
    request.onupgradeneeded = (): void => {
      request.result.createObjectStore(VERSIONS, { keyPath: "key" });
      request.result.createObjectStore(CHANGES, { keyPath: "path" });
    };
    database = outcome(request);
  }
  return (await database).transaction([VERSIONS, CHANGES], mode);
}

async function read<T>(table: string, range?: IDBKeyRange): Promise<T[]> {
  return outcome((await transaction("readonly")).objectStore(table).getAll(range) as IDBRequest<T[]>);
}

/** The last played first. */
export async function loadVersions(): Promise<Version[]> {
  return (await read<Played>(VERSIONS)).sort((a, b) => b.time - a.time);
}

export async function loadChanges(stores: string[]): Promise<Change[]> {
  // "0" comes right after "/".
  const ranges = stores.map((store) => IDBKeyRange.bound(`${store}/`, `${store}0`, false, true));
  return (await Promise.all(ranges.map((range) => read<Change>(CHANGES, range)))).flat();
}

/** Stores all of `changes` or none, and notes that `version` was played now. */
export async function storeChanges(version: Version, changes: Change[]): Promise<void> {
  const writing = await transaction("readwrite");
  writing.objectStore(VERSIONS).put({ ...version, time: Date.now() } satisfies Played);
  for (const change of changes) writing.objectStore(CHANGES).put(change);
  return new Promise((resolve, reject) => {
    writing.oncomplete = (): void => {
      resolve();
    };
    writing.onabort = (): void => {
      reject(writing.error ?? new Error("the database failed"));
    };
  });
}
