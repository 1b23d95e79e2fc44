/**
 * The sets of disks that have been read. Later disks join them, whatever was opened in between.
 * Those that wait are stored too, since a phone discards the tab while its owner fetches the next disk.
 */

import { notKept } from "../database.js";
import { create, find, showKeeping } from "../dom.js";
import { loadSets, storeSets } from "../my-games/store.js";
import type { Bytes, Opened, Source, Tally } from "../wasm/pokets_web.js";

/** A game as the page shows it. A set is the same object for as long as disks join it. */
export interface Entry extends Tally {
  /** The file that it was last seen in. */
  source: Source | undefined;
}

let sets: Entry[] = [];
/** The id of each record in the database, by the disks that it has. A set that gains a disk gets a new record. */
const records = new Map<Bytes[], string>();
let storing = adopt();

/** Takes in the sets of earlier visits and of other tabs. */
async function adopt(): Promise<void> {
  for (const { id, tally } of await loadSets().catch(() => [])) {
    if ([...records.values()].includes(id)) continue;
    records.set(tally.kept, id);
    sets = [...sets, { ...tally, source: undefined }];
  }
  listWaiting();
}

async function store(): Promise<void> {
  // The latest whole set stays too: there may be no room for its game, and its spare may still come.
  const wanted = [...waiting(), ...sets.filter(({ missing, complaint }) => missing === 0 && !complaint).slice(-1)];
  const fresh = wanted.filter(({ kept }) => !records.has(kept));
  const put = fresh.map((set) => ({ id: String(Math.random()), tally: { ...set, source: undefined, found: undefined } }));
  const gone = [...records].filter(([disks]) => !wanted.some(({ kept }) => kept === disks));
  if (put.length + gone.length === 0) return;
  await storeSets(put, gone.map(([, id]) => id)).catch((error: unknown) => {
    throw notKept("the latest disks will be lost if this page is closed", error);
  });
  for (const [disks] of gone) records.delete(disks);
  for (const { id, tally } of put) records.set(tally.kept, id);
}

function changed(): void {
  listWaiting();
  const stored = storing.then(store);
  storing = stored.catch(() => undefined);
  showKeeping(find("#set-kept", HTMLElement), stored, "These disks are kept, even if you close this page.");
}

/** Opens `files` beside the sets that are here, and takes in what they add. */
export async function readBeside(files: Source[], read: (sets: Bytes[][]) => Promise<Opened>): Promise<[Opened, Entry[]]> {
  await (storing = storing.then(adopt));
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
  changed();
}

export function putAway(entry: Entry): void {
  sets = sets.filter((set) => set !== entry);
  changed();
}

/** Their games are on the shelf, or have been taken off it. */
export function forgetWholeSets(): void {
  sets = waiting();
  changed();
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
