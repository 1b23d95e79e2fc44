/** IndexedDB, with promises. */

import { Failure } from "./failure.js";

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

export class Database<Table extends string> {
  readonly #name: string;
  readonly #keys: Record<Table, string>;

  /** `keys` has the field by which each table's records are found. */
  constructor(name: string, keys: Record<Table, string>) {
    [this.#name, this.#keys] = [name, keys];
  }

  /** Each use has a connection of its own, so one that failed or that the browser has closed is never met again. */
  async #begin(mode: IDBTransactionMode): Promise<IDBTransaction> {
    const request = indexedDB.open(this.#name, 1);
    request.onupgradeneeded = (): void => {
      for (const [table, keyPath] of Object.entries<string>(this.#keys)) request.result.createObjectStore(table, { keyPath });
    };
    const database = await outcome(request);
    const begun = database.transaction(Object.keys(this.#keys), mode);
    // This waits for the transaction.
    database.close();
    return begun;
  }

  async read<T>(table: Table, range?: IDBKeyRange): Promise<T[]> {
    return outcome((await this.#begin("readonly")).objectStore(table).getAll(range) as IDBRequest<T[]>);
  }

  async count(table: Table, range: IDBKeyRange): Promise<number> {
    return outcome((await this.#begin("readonly")).objectStore(table).count(range));
  }

  /** Makes all the changes that `change` asks for, or none. */
  async write(change: (table: (name: Table) => IDBObjectStore) => void): Promise<void> {
    const writing = await this.#begin("readwrite");
    try {
      change((name) => writing.objectStore(name));
    } catch (error) {
      writing.abort();
      throw error;
    }
    return new Promise((resolve, reject) => {
      writing.oncomplete = (): void => {
        resolve();
      };
      writing.onabort = (): void => {
        reject(writing.error ?? new Error("the database failed"));
      };
    });
  }
}

/** Says that `cause` came of a database's `error`. */
export function notKept(cause: string, error: unknown): Failure {
  if (error instanceof Failure) return error;
  if (error instanceof Error && error.name === "QuotaExceededError") {
    const remedy = "What was kept before is still there. Remove a game from My games, or free some space on this device.";
    return new Failure({ cause: `${cause}, because this browser's storage is full`, remedy });
  }
  const why = error instanceof Error ? error.message || error.name : String(error);
  return new Failure({ cause: `${cause} (${why})`, remedy: "Let this site store data, or free some space." });
}
