/** The form's first step: the game, and how it starts. */

import { once } from "../assets.js";
import { count, create, find, offer } from "../dom.js";
import { Failure } from "../failure.js";
import { type Files, stem } from "../files.js";
import { Loader } from "../loader.js";
import type { Survey } from "../wasm/pokets_web.js";

/** A game as the library takes it. */
export interface Game extends Files {
  /** What its picture is called, without an extension. */
  name: string;
  settings: [string, string][];
  /** The path of the cover's own file, if it lies among them. */
  coverPath: string | undefined;
}

const startField = find("#game-start", HTMLElement);
const start = find("#game-start select", HTMLSelectElement);
const settingsBox = find("#game-settings", HTMLElement);
const listBox = find("#game-files", HTMLElement);
const settingFields = [...settingsBox.querySelectorAll("input")];

const surveyor = new Loader();
/** A survey that has failed is made again when it is next needed. */
let chosen: (() => Promise<[Files, Survey]>) | undefined;
let shown: [Files, Survey] | undefined;
let cover: File | undefined;

/** A photo can tell a place and a time, so the cover's own file stays out of the game. */
export function leaveOutCover(file: File | undefined): void {
  cover = file;
  if (shown) listFiles(...shown);
}

function coverPath({ folder, files }: Files): string | undefined {
  if (folder === undefined && files.length === 1) return undefined;
  // A browser does not tell where a file lies.
  return files.find(({ contents }) => contents instanceof File && contents.name === cover?.name && contents.size === cover.size)?.name;
}

export function hasGame(): boolean {
  return chosen !== undefined;
}

export async function setGame(game: Files): Promise<void> {
  const { folder, files } = game;
  const bytes = files.reduce((sum, file) => sum + file.contents.size, 0);
  const only = folder === undefined && files.length === 1 ? files[0] : undefined;
  const facts = [folder ?? only?.name, !only && count(files.length, "file"), count(bytes, "byte")];
  find("#game-name", HTMLElement).textContent = facts.filter(Boolean).join(", ");
  showSurvey(game, { programs: [], start: undefined, unclear: false, files: [], leftOut: [], settings: [] });
  chosen = once(async (): Promise<[Files, Survey]> => {
    const survey = await surveyor.call("survey", folder, files);
    showSurvey(game, survey);
    return [game, survey];
  });
  await chosen();
}

function listFiles(game: Files, survey: Survey): void {
  const own = coverPath(game);
  const rows = survey.files.filter(([path]) => path !== own).map(([path, size]) => create("li", `${path} (${count(size, "byte")})`));
  find("#game-files ul", HTMLElement).replaceChildren(...rows);
  const leftOut = [...survey.leftOut, ...(own === undefined ? [] : [`${own} (the cover)`])];
  find("#game-files p", HTMLElement).textContent = leftOut.length > 0 ? `Left out: ${leftOut.join(", ")}` : "";
  listBox.hidden = survey.programs.length === 0;
}

function showSurvey(game: Files, survey: Survey): void {
  shown = [game, survey];
  listFiles(game, survey);
  offer(start, survey.programs);
  if (survey.start === undefined) start.prepend(new Option("Choose one", ""));
  start.value = survey.start ?? "";
  startField.hidden = survey.programs.length < 2 && !survey.unclear;
  find("#game-start span", HTMLElement).hidden = !survey.unclear;
  settingsBox.hidden = find("#game-trial", HTMLElement).hidden = survey.programs.length === 0;
  for (const field of settingFields) {
    field.value = "";
    field.placeholder = new Map(survey.settings).get(field.name) ?? "";
  }
}

/** Only what its maker has changed is stored, so that an archive can stay as it came. */
export async function chosenGame(): Promise<Game> {
  if (!chosen) throw new Failure({ cause: "there is no game yet", remedy: "Choose its files, its folder or its ZIP." });
  const [game, survey] = await chosen();
  const { folder, files } = game;
  if (survey.unclear && !start.value) {
    start.focus();
    throw new Failure({ cause: "it is not clear which program starts the game", remedy: "Choose it under “Program to start”." });
  }
  const isLoose = folder === undefined && files.length > 1;
  const settings = settingFields.map(({ name, value }): [string, string] => [name, value.trim()]).filter(([, value]) => value);
  // Loose files take their name from the start, and a name can change the library's own choice.
  if (start.value && (start.value !== survey.start || (isLoose && !startField.hidden))) settings.push(["start", start.value]);
  const name = folder ?? stem(isLoose ? start.value || "GAME" : (files[0]?.name ?? ""));
  return { folder: isLoose ? name : folder, files, name, settings, coverPath: coverPath(game) };
}
