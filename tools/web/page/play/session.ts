/** One run of one game, from loading DOSBox to the last save. */

import type { CommandInterface } from "emulators/dist/types/emulators.js";

import { Failure, Loader } from "../loader.js";
import type { Program } from "../wasm/pokets_web.js";
import { startDosbox } from "./dosbox.js";
import { Saves } from "./saves.js";

/** Milliseconds between looks at the disk: more after a slow look, which holds the game up. */
const SHORTEST_REST = 200;
const LONGEST_REST = 3000;
const REST_PER_SWEEP = 10;
/** Milliseconds for the last look. */
const PATIENCE = 15_000;

export interface Observer {
  /** DOSBox is running, until `signal` says otherwise. */
  started(dos: CommandInterface, signal: AbortSignal): void;
  /** The game goes on in spite of this. */
  warn(error: unknown): void;
}

/** Settles when the program has ended or `stop` has fired, and all that it wrote is stored. */
export async function run(program: Program, stop: AbortSignal, observer: Observer): Promise<void> {
  const loader = new Loader();
  const running = new AbortController();
  try {
    const [disk, saves] = await Saves.restore(loader, program, observer.warn.bind(observer));
    if (stop.aborted) return;
    const dos = await startDosbox(disk);
    const over = AbortSignal.any([stop, running.signal]);
    if (!over.aborted) observer.started(dos, over);
    const endings = [keepSaving(dos, saves, over, observer), crash(dos, running.signal), patienceAfter(stop)];
    await Promise.race(endings).finally(() => void dos.exit());
  } finally {
    running.abort();
    loader.close();
  }
}

async function keepSaving(dos: CommandInterface, saves: Saves, over: AbortSignal, observer: Observer): Promise<void> {
  for (let last = false; !last && !saves.ended; ) {
    last = over.aborted;
    const before = performance.now();
    await saves.sweep(dos).catch(observer.warn.bind(observer));
    const rest = REST_PER_SWEEP * (performance.now() - before);
    await sleep(Math.min(Math.max(rest, SHORTEST_REST), LONGEST_REST), over);
  }
}

function sleep(milliseconds: number, wake: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    setTimeout(resolve, wake.aborted ? 0 : milliseconds);
    wake.onabort = (): void => {
      resolve();
    };
  });
}

/** Fails when DOSBox gives up, after which it may answer nothing. */
function crash(dos: CommandInterface, signal: AbortSignal): Promise<never> {
  return new Promise((_, reject) => {
    const fail = (): void => {
      reject(new Failure({ cause: "the emulator has crashed", remedy: "Try again, or play it with the pokets command." }));
    };
    dos.events().onMessage((_, text) => {
      if (String(text).startsWith("[panic]")) fail();
    });
    // js-dos misses some crashes of its worker, which the browser then reports to the page.
    const onError = (event: ErrorEvent): void => {
      if (event.filename.startsWith("blob:") && event.message.includes("RuntimeError")) fail();
    };
    addEventListener("error", onError, { signal });
  });
}

/** A stuck emulator must not keep the next game waiting. */
async function patienceAfter(stop: AbortSignal): Promise<void> {
  if (!stop.aborted) await new Promise((resolve) => (stop.onabort = resolve));
  await new Promise((resolve) => setTimeout(resolve, PATIENCE));
}
