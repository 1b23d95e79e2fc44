/** Calls the loader's library in a worker, so that the page never waits for it. */

import { compile, once, script } from "./assets.js";
import { Failure } from "./failure.js";
import type { Source } from "./wasm/pokets_web.js";
import type { Calls, Reply, Request } from "./worker.js";

const parts = once(() => Promise.all([script("worker.js"), compile("loader.wasm")]));

/** A file as the library takes it. */
export function source(file: File, name = file.name): Source {
  return { name, contents: file };
}

/** One worker, for one call at a time. */
export class Loader {
  #worker: Worker | undefined;
  /** Stands for the call that is running. */
  #running: Request | undefined;

  /** Told the share of the running call's work that is done. */
  onProgress: (share: number) => void = () => undefined;

  /** Calls a function that the crate exports. A call that is still running is cancelled. */
  call<N extends keyof Calls>(name: N, ...args: Parameters<Calls[N]>): Promise<ReturnType<Calls[N]>> {
    this.cancel();
    const request = (this.#running = { name, args });
    return new Promise((resolve, reject) => {
      const fail = (error: Error): void => {
        if (this.#running !== request) return;
        this.close();
        reject(error);
      };
      parts().then(([address, module]) => {
        if (this.#running !== request) return;
        const worker = (this.#worker ??= new Worker(address));
        worker.onmessage = ({ data }: MessageEvent<Reply>): void => {
          if ("progress" in data) {
            this.onProgress(data.progress);
          } else if ("complaint" in data) {
            // After running out of memory the library cannot be called again, so no worker outlasts a failure.
            fail(new Failure(data.complaint));
          } else {
            this.#running = undefined;
            resolve(data.result as ReturnType<Calls[N]>);
          }
        };
        worker.onerror = (): void => {
          fail(new Failure({ cause: "the browser stopped this work", remedy: "Try again, or use the pokets command." }));
        };
        worker.postMessage([module, request]);
      }, fail);
    });
  }

  /** Stops the running call at once, however busy it is. Its promise never settles. */
  cancel(): void {
    if (this.#running) this.close();
  }

  /** Gives the worker's memory back. The next call starts another. */
  close(): void {
    if (this.#worker) this.#worker.onmessage = null;
    this.#worker?.terminate();
    this.#worker = this.#running = undefined;
  }

  /** Fetches the library before it is wanted. If that fails, the next call tries again. */
  prepare(): void {
    parts().catch(() => undefined);
  }
}
