/** Installs the service worker, and lets a new build take the old one's place before the visitor has begun anything. */

import { isOneFile } from "../assets.js";
import { find } from "../dom.js";
import type { Order } from "./service-worker.js";

/** What only pages from HTTPS or localhost have. */
const { serviceWorker }: Partial<Navigator> = navigator;

/** `busy` says that the page has something to show from the start. */
export function keepForOffline(busy: boolean): void {
  if (!serviceWorker || isOneFile) return;
  for (const type of ["pointerdown", "keydown", "dragover", "drop", "paste", "change"]) {
    addEventListener(type, () => (busy = true), { capture: true, once: true });
  }
  // The one message that a worker sends here says that its build has taken over.
  serviceWorker.addEventListener("message", () => {
    if (!busy) location.reload();
  });

  const register = async (): Promise<void> => {
    const registration = await serviceWorker.register("sw.js");
    // Otherwise it waits for the next visit.
    const update = (): void => {
      if (!busy) registration.waiting?.postMessage("update" satisfies Order);
    };
    const watch = (): void => registration.installing?.addEventListener("statechange", update);
    registration.addEventListener("updatefound", watch);
    watch();
    update();
    await serviceWorker.ready;
    find("#offline-ready", HTMLElement).hidden = false;
  };
  // The first screen's own files come first. Where the browser refuses, the site works with a network all the same.
  addEventListener("load", () => void register().catch(() => undefined));
}
