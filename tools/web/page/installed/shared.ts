/** Files that another app has shared with the installed site. */

import { Failure } from "../failure.js";
import type { Order } from "./service-worker.js";

/** The files that this visit was started for, if it was. Call it before the address is changed. */
export function sharedFiles(): Promise<File[]> | undefined {
  const [, shared] = /^#shared-(.+)/.exec(location.hash) ?? [];
  const worker = (navigator as Partial<Navigator>).serviceWorker?.controller;
  if (!shared || !worker) return undefined;
  const { port1, port2 } = new MessageChannel();
  worker.postMessage({ shared } satisfies Order, [port2]);
  return new Promise((resolve, reject) => {
    port1.onmessage = ({ data }: MessageEvent<File[]>): void => {
      if (data.length > 0) resolve(data);
      else reject(new Failure({ cause: "no file came with what was shared", remedy: "Share the pictures themselves, or save them and choose them here." }));
    };
  });
}
