/** The loader's library, off the main thread. */

import * as library from "./wasm/pokets_web.js";
import type { Complaint } from "./wasm/pokets_web.js";

export type Calls = Omit<typeof library, "default" | "initSync">;
export interface Request {
  name: keyof Calls;
  args: unknown[];
}
export type Reply = { progress: number } | { result: unknown } | { complaint: Partial<Complaint> };

const reply: (message: Reply) => void = postMessage;

/** Milliseconds between reports. The library may make thousands in a second. */
const REST = 50;
let reported = 0;

Object.assign(self, {
  reportProgress(progress: number): void {
    if (performance.now() < reported + REST) return;
    reported = performance.now();
    reply({ progress });
  },
});

onmessage = ({ data: [module, { name, args }] }: MessageEvent<[WebAssembly.Module, Request]>): void => {
  try {
    library.initSync({ module });
    reply({ result: (library[name] as (...args: unknown[]) => unknown)(...args) });
  } catch (error) {
    const remedy = "Try again, or use the pokets command.";
    if (error instanceof Error) reply({ complaint: { cause: `the browser could not do this work (${error.message})`, remedy } });
    else reply({ complaint: error as Complaint });
  }
};
