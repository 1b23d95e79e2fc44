/** The site's other files: fetched when they are first wanted, or unpacked where the page is one file. */

import { gunzipSync } from "fflate";

import { Failure } from "./failure.js";

/** The digest of each part of this build. A part of a later build must never run with this one. */
declare const FILES: Record<string, string>;

export const isOneFile = document.querySelector("script[data-path]") !== null;

/** The file at `path`, which is relative to the page or a whole address. */
export async function asset(path: string): Promise<Blob> {
  const inside = packed(path);
  if (inside) return new Blob([inside]);
  const fetched = await fetch(path, { integrity: FILES[path] }).then((response) => (response.ok ? response.blob() : undefined)).catch(() => undefined);
  if (fetched) return fetched;
  const name = path.replace(/.*\//, "");
  const remedy = "Check the connection, and try again. If that does not help, reload the page: the site may have been updated.";
  throw new Failure({ cause: `a part of this page did not load (${name})`, remedy });
}

/** The file at `path`, if the page carries it inside. */
export function packed(path: string): Uint8Array<ArrayBuffer> | undefined {
  const blocks = [...document.querySelectorAll<HTMLScriptElement>("script[data-path]")];
  const block = blocks.find(({ dataset }) => `/${path}`.endsWith(`/${dataset.path ?? ""}`));
  if (!block) return undefined;
  const text = atob(block.text);
  const bytes = new Uint8Array(text.length).map((_, at) => text.charCodeAt(at));
  return gunzipSync(bytes);
}

/** Remembers what `load` gives, but not that it failed, so that trying again can work. */
export function once<T>(load: () => Promise<T>): () => Promise<T> {
  let loading: Promise<T> | undefined;
  return () =>
    (loading ??= load().catch((error: unknown) => {
      loading = undefined;
      throw error;
    }));
}

/** An address for one script that runs these in turn. */
export async function script(...paths: string[]): Promise<string> {
  return URL.createObjectURL(new Blob(await Promise.all(paths.map(asset)), { type: "text/javascript" }));
}

export async function compile(path: string): Promise<WebAssembly.Module> {
  return WebAssembly.compile(await (await asset(path)).arrayBuffer());
}
