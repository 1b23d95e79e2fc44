/** Starts js-dos's DOSBox, which is not fetched before the first game. */

import type { CommandInterface, Emulators } from "emulators/dist/types/emulators.js";

import { Failure } from "../loader.js";

declare const emulators: Emulators;

const FOLDER = new URL("../js-dos/", import.meta.url).href;

let loading: Promise<unknown> | undefined;

function load(): Promise<unknown> {
  return new Promise((resolve, reject) => {
    const script = document.createElement("script");
    script.src = `${FOLDER}emulators.js`;
    script.onload = resolve;
    script.onerror = reject;
    document.head.append(script);
  });
}

export async function startDosbox(disk: Uint8Array): Promise<CommandInterface> {
  try {
    await (loading ??= load());
    emulators.pathPrefix = FOLDER;
    return await emulators.dosboxWorker(disk);
  } catch (error) {
    // js-dos remembers a failed download, so only a reload tries again.
    const why = error instanceof Error ? ` (${error.message})` : "";
    throw new Failure({ cause: `the emulator did not start${why}`, remedy: "Check the connection, and reload the page." });
  }
}
