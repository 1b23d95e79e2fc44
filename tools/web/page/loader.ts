/** Calls the loader's library in a worker, so that the page never waits for it. */

import type { Complaint } from "./wasm/pokets_web.js";
import type { Calls, Reply, Request } from "./worker.js";

/** A cause and its remedy. */
export class Failure extends Error {
  readonly remedy: string | undefined;
  readonly wantsCrc32: boolean;

  constructor(complaint: Complaint) {
    super(complaint.cause);
    this.remedy = complaint.remedy;
    this.wantsCrc32 = complaint.wantsCrc32 ?? false;
  }
}

/** One worker, for one call at a time. */
export class Loader {
  #worker: Worker | undefined;
  #busy = false;

  onProgress: (share: number) => void = () => undefined;

  /** A call that is still running is dropped, and its promise never settles. */
  call<N extends keyof Calls>(name: N, ...args: Parameters<Calls[N]>): Promise<ReturnType<Calls[N]>> {
    this.cancel();
    const worker = this.prepare();
    this.#busy = true;
    return new Promise((resolve, reject) => {
      worker.onmessage = ({ data }: MessageEvent<Reply>): void => {
        if ("progress" in data) {
          this.onProgress(data.progress);
          return;
        }
        this.#busy = false;
        if ("result" in data) {
          resolve(data.result as ReturnType<Calls[N]>);
          return;
        }
        if (data.fatal) this.close();
        reject(new Failure(data.complaint));
      };
      worker.onerror = (): void => {
        reject(new Failure({ cause: "a part of this page did not load", remedy: "Check the connection, and try again." }));
      };
      worker.postMessage({ name, args } satisfies Request);
    });
  }

  cancel(): void {
    if (this.#busy) this.close();
  }

  /** Gives the worker's memory back. The next call starts another. */
  close(): void {
    if (this.#worker) this.#worker.onmessage = null;
    this.#worker?.terminate();
    this.#worker = undefined;
    this.#busy = false;
  }

  /** Starts the worker, if it is not running, so that the library is loaded before it is wanted. */
  prepare(): Worker {
    if (this.#worker) return this.#worker;
    const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    worker.addEventListener("error", () => {
      if (this.#worker === worker) this.close();
    });
    return (this.#worker = worker);
  }
}
