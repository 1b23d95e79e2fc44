/** A folder, as a file dialog or a drop gives it. */

import type { Game } from "./worker.js";

/** A dialog lists files only, each with a path that starts with the folder's name. */
export function chosenFolder(first: File, files: File[]): Game {
  const folder = first.webkitRelativePath.split("/", 1).join();
  return { folder, files: files.map((file) => [file.webkitRelativePath.slice(folder.length + 1), file]) };
}

export async function droppedFolder(folder: FileSystemDirectoryEntry): Promise<Game> {
  const files: Game["files"] = [];
  await walk(folder, "", files);
  return { folder: folder.name, files };
}

async function walk(folder: FileSystemDirectoryEntry, inside: string, files: Game["files"]): Promise<void> {
  const reader = folder.createReader();
  const nextBatch = (): Promise<FileSystemEntry[]> => new Promise(reader.readEntries.bind(reader));
  for (let batch = await nextBatch(); batch.length > 0; batch = await nextBatch()) {
    for (const entry of batch) {
      const path = inside + entry.name;
      if (entry.isDirectory) {
        const before = files.length;
        await walk(entry as FileSystemDirectoryEntry, `${path}/`, files);
        if (files.length === before) files.push([`${path}/`, new Blob()]);
      } else {
        const file = entry as FileSystemFileEntry;
        files.push([path, await new Promise<File>(file.file.bind(file))]);
      }
    }
  }
}
