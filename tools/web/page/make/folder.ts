/** A folder, as a file dialog or a drop gives it. */

import { source } from "../loader.js";
import type { Source } from "../wasm/pokets_web.js";

/** One file, or the contents of a folder by their paths inside it. */
export interface Game {
  folder: string | undefined;
  files: Source[];
}

const FILES_PER_CHECK = 1024;

/** A dialog lists files only, each with a path that starts with the folder's name. */
export function chosenFolder(first: File, files: File[]): Game {
  const folder = first.webkitRelativePath.split("/", 1).join();
  return { folder, files: files.map((file) => source(file, file.webkitRelativePath.slice(folder.length + 1))) };
}

/** Shows `check` the list as it grows, so that a whole disk is refused without being walked. */
export async function droppedFolder(folder: FileSystemDirectoryEntry, check: (part: Game) => Promise<void>): Promise<Game> {
  const game: Game = { folder: folder.name, files: [] };
  for await (const file of walk(folder, "")) {
    if (game.files.push(file) % FILES_PER_CHECK === 0) await check(game);
  }
  return game;
}

async function* walk(folder: FileSystemDirectoryEntry, inside: string): AsyncGenerator<Source> {
  const reader = folder.createReader();
  const nextBatch = (): Promise<FileSystemEntry[]> => new Promise(reader.readEntries.bind(reader));
  let batch = await nextBatch();
  if (batch.length === 0 && inside) yield { name: inside, contents: new Blob() };
  for (; batch.length > 0; batch = await nextBatch()) {
    for (const entry of batch) {
      const path = inside + entry.name;
      const file = entry as FileSystemFileEntry;
      if (entry.isDirectory) yield* walk(entry as FileSystemDirectoryEntry, `${path}/`);
      else yield source(await new Promise<File>(file.file.bind(file)), path);
    }
  }
}
