/** The site's other files, each fetched when it is first wanted. */

import { Failure } from "./failure.js";

export async function asset(path: string): Promise<Blob> {
  const fetched = await fetch(path).then((response) => (response.ok ? response.blob() : undefined)).catch(() => undefined);
  if (fetched) return fetched;
  throw new Failure({ cause: `a part of this page did not load (${path})`, remedy: "Check the connection, and try again." });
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
