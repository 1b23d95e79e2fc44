/** The loader's library, off the main thread. */

import initialise, * as library from "./wasm/pokets_web.js";
import type { Complaint, Found, Made, Recipe } from "./wasm/pokets_web.js";

// TypeScript cannot have a worker's globals and the document's in one project.
declare const FileReaderSync: new () => { readAsArrayBuffer(blob: Blob): ArrayBuffer };

/** One file, or the contents of a folder by their paths inside it. */
export interface Game {
  folder: string | undefined;
  files: [name: string, contents: Blob][];
}

class Source implements library.Source {
  readonly name: string;
  readonly size: number;
  #rest: Blob;

  constructor(name: string, contents: Blob) {
    this.name = name;
    this.size = contents.size;
    this.#rest = contents;
  }

  next(most: number): Uint8Array {
    if (this.#rest.size === 0) return new Uint8Array();
    const piece = new FileReaderSync().readAsArrayBuffer(this.#rest.slice(0, most));
    this.#rest = this.#rest.slice(most);
    return new Uint8Array(piece);
  }
}

function sources(game: Game): Source[] {
  return game.files.map(([name, contents]) => new Source(name, contents));
}

function reply(message: Reply): void {
  postMessage(message);
}

const calls = {
  open: (picture: File, crc32: string | undefined): Found => library.open(new Source(picture.name, picture), crc32),
  checkLimits(game: Game): void {
    library.checkLimits(sources(game));
  },
  candidates: (game: Game): string[] => library.candidates(game.folder, sources(game)),
  make: (game: Game, cover: File | undefined, recipe: Recipe): Made =>
    library.make(game.folder, sources(game), cover && new Source(cover.name, cover), recipe, {
      report(progress) {
        reply({ progress });
      },
    }),
  identify: library.identify,
  inherit: library.inherit,
  install: library.install,
  written: library.written,
};

export type Calls = typeof calls;
export interface Request {
  name: keyof Calls;
  args: unknown[];
}
export type Reply = { progress: number } | { result: unknown } | { complaint: Complaint; fatal: boolean };

const ready = initialise();

onmessage = async ({ data: { name, args } }: MessageEvent<Request>): Promise<void> => {
  try {
    await ready;
    reply({ result: (calls[name] as (...args: unknown[]) => unknown)(...args) });
  } catch (error) {
    if (error instanceof Error) {
      // The module did not load, or ran out of memory. Either way it cannot be called again.
      const remedy = "Try again, or use the pokets command.";
      reply({ complaint: { cause: `the browser could not do this work (${error.message})`, remedy }, fatal: true });
    } else {
      reply({ complaint: error as Complaint, fatal: false });
    }
  }
};
