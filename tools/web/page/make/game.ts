/** The form's first step: the game, and how it starts. */

import { once } from "../assets.js";
import { count, find, offer } from "../dom.js";
import { Failure } from "../failure.js";
import { type Files, stem } from "../files.js";
import { Loader } from "../loader.js";
import type { Survey } from "../wasm/pokets_web.js";

/** A game as the library takes it. */
export interface Game extends Files {
  /** What its picture is called, without an extension. */
  name: string;
  settings: [string, string][];
}

const startField = find("#game-start", HTMLElement);
const start = find("#game-start select", HTMLSelectElement);
const settingsBox = find("#game-settings", HTMLElement);
const settingFields = [...settingsBox.querySelectorAll("input")];

const surveyor = new Loader();
/** A survey that has failed is made again when it is next needed. */
let chosen: (() => Promise<[Files, Survey]>) | undefined;

export async function setGame(game: Files): Promise<void> {
  const { folder, files } = game;
  const bytes = files.reduce((sum, file) => sum + file.contents.size, 0);
  const only = folder === undefined && files.length === 1 ? files[0] : undefined;
  const facts = [folder ?? only?.name, !only && count(files.length, "file"), count(bytes, "byte")];
  find("#game-name", HTMLElement).textContent = facts.filter(Boolean).join(", ");
  showSurvey({ programs: [], start: undefined, unclear: false, single: false, settings: [] });
  chosen = once(async (): Promise<[Files, Survey]> => {
    const survey = await surveyor.call("survey", folder, files);
    showSurvey(survey);
    return [game, survey];
  });
  await chosen();
}

function showSurvey(survey: Survey): void {
  offer(start, survey.programs);
  if (survey.start === undefined) start.prepend(new Option("Choose one", ""));
  start.value = survey.start ?? "";
  startField.hidden = survey.programs.length < 2 && !survey.unclear;
  find("#game-start span", HTMLElement).hidden = !survey.unclear;
  settingsBox.hidden = survey.programs.length === 0;
  for (const field of settingFields) {
    field.value = "";
    field.placeholder = new Map(survey.settings).get(field.name) ?? "";
  }
}

/** Only what its maker has changed is stored, so that an archive can stay as it came. */
export async function chosenGame(): Promise<Game> {
  if (!chosen) throw new Failure({ cause: "there is no game yet", remedy: "Choose its files, its folder or its ZIP." });
  const [{ folder, files }, survey] = await chosen();
  if (survey.unclear && !start.value) {
    start.focus();
    throw new Failure({ cause: "it is not clear which program starts the game", remedy: "Choose it under “Program to start”." });
  }
  const isLoose = folder === undefined && files.length > 1;
  const settings = settingFields.map(({ name, value }): [string, string] => [name, value.trim()]).filter(([, value]) => value);
  // Loose files take their name from the start, and a name can change the library's own choice.
  if (start.value && (start.value !== survey.start || (isLoose && !startField.hidden))) settings.push(["start", start.value]);
  const name = folder ?? stem(isLoose ? start.value || "GAME" : (files[0]?.name ?? ""));
  const needsFolder = isLoose || (survey.single && settings.length > 0);
  return { folder: needsFolder ? name : folder, files, name, settings };
}
