/** Files and folders, as a dialog, a drop or a paste gives them. */

import { Loader, source } from "./loader.js";
import type { Source } from "./wasm/pokets_web.js";

/** Loose files, or the contents of one folder by their paths inside it. */
export interface Files {
  folder: string | undefined;
  files: Source[];
}

/** A file or a folder at the top of a drop. */
export type Dropped = File | FileSystemDirectoryEntry;

const FILES_PER_CHECK = 1024;
const checker = new Loader();

/** The file dialog's `accept` and the browser's types leave out some that the library reads or names. */
export function isPicture({ name, contents }: Source): boolean {
  return contents.type.startsWith("image/") || /\.(png|jpe?g|gif|bmp|webp|p[bgpn]m|avif|hei[cf]|tiff?)$/i.test(name);
}

/** A picture that a browser will also show when it is opened in a tab of its own. */
export function pictureFile(contents: BlobPart, name: string): File {
  const extension = name.replace(/.*\./, "").toLowerCase();
  return new File([contents], name, { type: `image/${extension === "jpg" ? "jpeg" : extension}` });
}

/** A file's name without its extension. The 9 of "Doom v1.9" is none. */
export function stem(path: string): string {
  return path.replace(/.*\//, "").replace(/(.)\.(?!\d+$)\w{1,5}$/, "$1");
}

export function loose(files: File[]): Files {
  return { folder: undefined, files: files.map((file) => source(file)) };
}

/** A dialog lists files only, each with a path that starts with the folder's name. */
export function chosenFolder(first: File, files: File[]): Files {
  const folder = first.webkitRelativePath.split("/", 1).join();
  return { folder, files: files.map((file) => source(file, file.webkitRelativePath.slice(folder.length + 1))) };
}

/** It must be called during the event, after which the browser forgets the items. */
export function dropped(transfer: DataTransfer): Dropped[] {
  return [...transfer.items].flatMap((item): Dropped[] => {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    if (entry?.isDirectory) return [entry as FileSystemDirectoryEntry];
    return file ? [file] : [];
  });
}

/** Lists all that was dropped. The list is checked as it grows, so that a whole disk is refused without being walked. */
export async function list(items: Dropped[]): Promise<Files> {
  const folder = items.length === 1 && !(items[0] instanceof File) ? items[0]?.name : undefined;
  const files: Source[] = [];
  for (const item of items) {
    const inside = item instanceof File ? [source(item)] : walk(item, folder === undefined ? `${item.name}/` : "");
    for await (const file of inside) {
      if (files.push(file) % FILES_PER_CHECK === 0) await checker.call("checkLimits", files);
    }
  }
  return { folder, files };
}

async function* walk(folder: FileSystemDirectoryEntry, inside: string): AsyncGenerator<Source> {
  const reader = folder.createReader();
  const nextBatch = (): Promise<FileSystemEntry[]> => new Promise(reader.readEntries.bind(reader));
  let batch = await nextBatch();
  if (batch.length === 0 && inside) yield { name: inside, contents: new Blob() };
  for (; batch.length > 0; batch = await nextBatch()) {
    // Asking for a batch's files together spares a wait for each.
    const files = batch.filter((entry) => entry.isFile) as FileSystemFileEntry[];
    yield* await Promise.all(files.map(async (entry) => source(await new Promise<File>(entry.file.bind(entry)), inside + entry.name)));
    for (const entry of batch) {
      if (entry.isDirectory) yield* walk(entry as FileSystemDirectoryEntry, `${inside}${entry.name}/`);
    }
  }
}
