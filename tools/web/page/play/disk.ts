/** Runs in DOSBox's worker, where it fills the disk and reports what a game changes. */

import type { Bytes, Change } from "../wasm/pokets_web.js";

export type Order = { install: Change[] } | { link: string; to: string } | "look";

/** As much as is needed of Emscripten's file system. */
declare const Module: {
  FS: {
    mkdirTree(path: string): void;
    writeFile(path: string, bytes: Bytes): void;
    utime(path: string, read: number, written: number): void;
    readdir(path: string): string[];
    stat(path: string): { mode: number; ino: number; size: number; mtime: Date };
    isDir(mode: number): boolean;
    readFile(path: string): Bytes;
    analyzePath(path: string, keepsLink: true): { exists: boolean };
    symlink(to: string, path: string): void;
    unlink(path: string): void;
  };
};

const HOME = "/home/web_user/";
/** No game writes there, and its link leads to files that are listed anyway. */
const UNSEEN = "unseen";

/** Each path, with a stamp that changes when its contents do. */
let seen = new Map<string, string>();

function* list(folder: string): Generator<[path: string, stamp: string]> {
  for (const name of Module.FS.readdir(HOME + folder)) {
    const path = folder + name;
    if (name === "." || name === ".." || path === UNSEEN) continue;
    const { mode, ino, size, mtime } = Module.FS.stat(HOME + path);
    if (Module.FS.isDir(mode)) yield* [[`${path}/`, ""], ...list(`${path}/`)];
    else yield [path, [ino, size, mtime.getTime()].join()];
  }
}

function survey(): Map<string, string> {
  const stamps = new Map(list(""));
  // A write in this same millisecond would not change its file's stamp.
  for (const now = Date.now(); Date.now() === now; );
  return stamps;
}

function install(files: Change[]): void {
  for (const { path, bytes, modified } of files) {
    Module.FS.mkdirTree(HOME + path.slice(0, path.lastIndexOf("/") + 1));
    if (!bytes || path.endsWith("/")) continue;
    Module.FS.writeFile(HOME + path, bytes);
    if (modified !== undefined) Module.FS.utime(HOME + path, modified, modified);
  }
  seen = survey();
}

function link(path: string, to: string): void {
  Module.FS.mkdirTree(HOME + UNSEEN);
  if (Module.FS.analyzePath(HOME + path, true).exists) Module.FS.unlink(HOME + path);
  Module.FS.symlink(HOME + to, HOME + path);
}

function look(): Change[] {
  const before = seen;
  seen = survey();
  const gone = [...before.keys()].filter((path) => !seen.has(path));
  const written = [...seen.keys()].filter((path) => seen.get(path) !== before.get(path));
  return [...gone.map((path) => ({ path, bytes: undefined, modified: undefined })), ...written.map(read)];
}

function read(path: string): Change {
  const bytes = path.endsWith("/") ? new Uint8Array() : Module.FS.readFile(HOME + path);
  return { path, bytes, modified: Module.FS.stat(HOME + path).mtime.getTime() };
}

addEventListener("message", ({ data }: MessageEvent<Order | { name: string }>) => {
  if (data === "look") postMessage({ changes: look() });
  else if ("install" in data) install(data.install);
  else if ("link" in data) link(data.link, data.to);
});
