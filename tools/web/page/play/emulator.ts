/**
 * js-dos's DOSBox, which is not fetched before the first game.
 *
 * js-dos could start its own worker, but it would remember a failed download, and it has no way to
 * give a file a date or to tell which have changed. So the worker is ours, with disk.ts beside DOSBox.
 */

import type { CommandInterface, Emulators } from "emulators/dist/types/emulators.js";
import type { MessageHandler, ServerMessage, TransportLayer } from "emulators/dist/types/protocol/protocol.js";

import { compile, once, script } from "../assets.js";
import { Failure } from "../failure.js";
import type { Boot, Change } from "../wasm/pokets_web.js";
import type { Order } from "./disk.js";
import { offerFloppies } from "./floppies.js";

declare const emulators: Emulators;

type Message = { name: ServerMessage; props: Record<string, unknown> } | { changes: Change[] };

async function loadInterface(): Promise<void> {
  const element = Object.assign(document.createElement("script"), { src: await script("js-dos/emulators.js") });
  await new Promise((resolve, reject) => {
    document.head.append(Object.assign(element, { onload: resolve, onerror: reject }));
  });
}

export const loadEmulator = once(() =>
  Promise.all([script("js-dos/wdosbox.js", "disk.js"), compile("js-dos/wdosbox.wasm"), loadInterface()]),
);

export interface Emulator {
  dos: CommandInterface;
  /** What has been written, made or deleted since the last look. */
  changes(): Promise<Change[]>;
  /** Fails when DOSBox gives up. */
  crash: Promise<never>;
}

/** Runs until `off` fires. */
export async function startEmulator({ config, files, floppies, floppyLink }: Boot, off: AbortSignal): Promise<Emulator> {
  const [address, module] = await loadEmulator();
  off.throwIfAborted();
  const worker = new Worker(address);
  off.addEventListener("abort", worker.terminate.bind(worker));
  const order: (order: Order) => void = worker.postMessage.bind(worker);
  const insert = (disk: string): void => {
    order({ link: floppyLink, to: disk });
  };

  let toJsDos: MessageHandler | undefined;
  let answer: ((changes: Change[]) => void) | undefined;
  const crash = new Promise<never>((_, reject) => {
    worker.onerror = (event): void => {
      event.preventDefault();
      reject(new Failure({ cause: "the emulator has crashed", remedy: "Try again, or play it with the pokets command." }));
    };
    worker.onmessage = ({ data }: MessageEvent<Message>): void => {
      if ("changes" in data) answer?.(data.changes);
      else if (data.name === "ws-err" && data.props.tag === "panic") worker.dispatchEvent(new Event("error"));
      else toJsDos?.(data.name, data.props);
    };
  });

  const transport: TransportLayer = {
    sessionId: "pokets",
    net: null,
    initMessageHandler(handler) {
      toJsDos = handler;
      worker.postMessage({ name: "wc-install", props: { module, sessionId: this.sessionId } });
    },
    sendMessageToServer(name, props, transfer = []) {
      const send = worker.postMessage.bind(worker, { name, props }, { transfer });
      if (name === "wc-run") {
        order({ install: files });
        floppies.slice(0, 1).forEach(insert);
      }
      // DOSBox idles by asking this over and over, and prompt answers would keep two processors busy.
      if (name === "wc-sync-sleep" && !document.hidden) setTimeout(send, 1);
      else send();
    },
  };
  const dos = await Promise.race([emulators.backend(config, transport), crash]);
  offerFloppies(floppies, insert, off);
  const changes = (): Promise<Change[]> =>
    new Promise((resolve) => {
      answer = resolve;
      order("look");
    });
  return { dos, changes, crash };
}
