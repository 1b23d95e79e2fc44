/** What is known of a game that is not running. */

import { stem } from "../files.js";
import { Loader } from "../loader.js";
import type { About, Program } from "../wasm/pokets_web.js";
import { loadVersions } from "./store.js";

/** Its `title` is its `name` setting, or else the name of its file without the extension. */
export async function about({ title, name, bytes }: Program & { title: string }): Promise<About & { title: string }> {
  const played = await loadVersions().catch(() => []);
  const loader = new Loader();
  const known = await loader.call("about", { name, bytes }, played).finally(loader.close.bind(loader));
  return { ...known, title: known.name ?? stem(title) };
}
