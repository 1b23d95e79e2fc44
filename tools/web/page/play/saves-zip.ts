/** A game's saves as a ZIP, and back. src/saves_zip.rs reads what is written here. */

import { strToU8, zipSync } from "fflate";

import { Failure } from "../failure.js";
import { stem } from "../files.js";
import { Loader, source } from "../loader.js";
import type { Change, EmulatorDisk, Program } from "../wasm/pokets_web.js";

const NOTE = "Each folder is a DOS drive. To use these saves, play the game, press Saves and choose this ZIP.\r\n";
export const REMEDY = "Choose a ZIP that was downloaded here for this game.";

type Game = Program & { title: string };

/** A path in the database, with its drive's letter in the place of its store. */
function onDrive(path: string, { drives }: EmulatorDisk): string {
  return path.replace(/^[^/]+/, (store) => drives.find((drive) => drive.store === store)?.letter ?? store);
}

/** A path in the database, as DOS spells it. */
export function dosPath(path: string, disk: EmulatorDisk): string {
  return onDrive(path, disk).replace("/", ":/").replaceAll("/", "\\");
}

export function writeZip(game: Game, disk: EmulatorDisk, changes: Change[]): File {
  const title = stem(game.title).replace(/\s+/g, " ");
  const record = `title ${title}\nkey ${disk.version.key}\n${disk.version.identity}`;
  const files = changes.flatMap(({ path, bytes }) => (bytes ? [[onDrive(path, disk), bytes] as const] : []));
  const zip = zipSync({ "SAVES.TXT": strToU8(NOTE), "GAME.TXT": strToU8(record), ...Object.fromEntries(files) }, { level: 1 });
  return new File([zip], `${title} saves.zip`);
}

export interface Loadable {
  changes: Change[];
  /** A sentence, if they may not be this very game's. */
  doubt?: string;
}

/** Gives nothing for a ZIP that is not of saves. For one that is, it gives a reason if this game cannot have them. */
export async function readZip(zip: File, { title, ...program }: Game, disk: EmulatorDisk): Promise<Loadable | Failure | undefined> {
  const loader = new Loader();
  const read = await loader.call("readSaves", source(zip), program, disk.drives).finally(loader.close.bind(loader));
  if (!read) return undefined;
  const { owner } = read;
  const changes = [...new Map(read.changes.map((change) => [change.path, change])).values()];
  const ours = stem(title);

  if (owner?.kinship === "other") {
    const whose = owner.title === ours ? `another game called “${ours}”` : `“${owner.title}”, not of “${ours}”`;
    return new Failure({ cause: `this ZIP holds the saves of ${whose}`, remedy: "Play that game, and load the ZIP there." });
  }
  // All that tells of the game in a ZIP with no record is its name, to which a browser may have added a number.
  const named = owner ? undefined : /^(.+)[ _]saves\W*\d*\W*\.zip$/i.exec(zip.name)?.[1];
  if (named !== undefined && plain(named) !== plain(ours)) {
    const remedy = `Play that game, and load the ZIP there. If the two are one game, rename the ZIP to “${ours} saves.zip”.`;
    return new Failure({ cause: `by its name, this ZIP holds the saves of “${named}”, not of “${ours}”`, remedy });
  }
  if (changes.every(({ path }) => path.endsWith("/"))) return new Failure({ cause: "this ZIP holds no saves", remedy: REMEDY });
  if (owner?.kinship === "alike") return { changes, doubt: `It was saved by “${owner.title}”, which looks like another version of this game.` };
  return owner || named ? { changes } : { changes, doubt: "It does not say which game it is from." };
}

/** A browser or a chat may change the signs in a file's name. */
function plain(name: string): string {
  return name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
}
