/** The sets of disks that have been read in this visit. Later disks join them, whatever was opened in between. */

import { create, find } from "../dom.js";
import type { Bytes, Opened, Source, Tally } from "../wasm/pokets_web.js";

/** A game as the page shows it. A set is the same object for as long as disks join it. */
export interface Entry extends Tally {
  /** The file that it was last seen in. */
  source: Source | undefined;
}

let sets: Entry[] = [];

/** Opens `files` beside the sets that are here, and takes in what they add. */
export async function readBeside(files: Source[], read: (sets: Bytes[][]) => Promise<Opened>): Promise<[Opened, Entry[]]> {
  const before = sets;
  const opened = await read(before.map(({ kept }) => kept));
  const entries = opened.games.map((tally) => {
    const earlier = before.filter((_, at) => tally.earlier.includes(at));
    earlier.forEach(putAway);
    const entry = Object.assign(earlier[0] ?? {}, tally, { source: files[tally.file] });
    keep(entry);
    return entry;
  });
  return [opened, entries];
}

export function keep(entry: Entry): void {
  if (entry.disks > 1 && !sets.includes(entry)) sets = [...sets, entry];
  listWaiting();
}

export function putAway(entry: Entry): void {
  sets = sets.filter((set) => set !== entry);
  listWaiting();
}

export function waiting(): Entry[] {
  return sets.filter(({ missing }) => missing > 0);
}

let onChosen: (set: Entry) => void = () => undefined;

/** Says what a press on a waiting set on the first screen does. */
export function whenChosen(show: (set: Entry) => void): void {
  onChosen = show;
}

function listWaiting(): void {
  const buttons = waiting().map((set) => {
    const button = create("button", set.name);
    button.append(create("span", `waits for ${String(set.missing)} more ${set.missing === 1 ? "disk" : "disks"}`));
    button.addEventListener("click", () => {
      onChosen(set);
    });
    return button;
  });
  find("#waiting", HTMLElement).replaceChildren(...buttons);
}
