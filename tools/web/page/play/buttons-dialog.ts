/** Lets the player change a game's buttons. */

import { create, find, offer, showDialog } from "../dom.js";
import { type Button, DIRECTIONS, KEY_NAMES, LONGEST_LABEL, MOST_BUTTONS, MOST_LARGE, readButtons, writeButtons } from "./buttons.js";

const dialog = find("#buttons", HTMLDialogElement);
const list = find("#buttons-list", HTMLElement);
const addButton = find("#buttons-add", HTMLButtonElement);

function keyChooser(name: string, key: string, keys: string[]): HTMLSelectElement {
  const select = create("select");
  offer(select, keys);
  return Object.assign(select, { value: key, ariaLabel: name });
}

function addRow({ key, label }: Button): void {
  const name = `Button ${String(list.children.length + 1)}`;
  const input = Object.assign(create("input"), { type: "text", value: label, maxLength: LONGEST_LABEL, placeholder: "Label" });
  input.ariaLabel = `${name}'s label`;
  list.appendChild(create("li")).append(keyChooser(name, key, ["None", ...KEY_NAMES]), input);
  addButton.hidden = list.children.length >= MOST_BUTTONS;
}

/** Gives the new setting, the game's `own` if the player goes back to that, or nothing if they cancel. */
export async function changeButtons(setting: string, own: string): Promise<string | undefined> {
  if (dialog.open) return undefined;
  const [arrows, buttons] = readButtons(setting);
  const choosers = DIRECTIONS.map((direction) => [direction, keyChooser(`Key for ${direction}`, arrows[direction], KEY_NAMES)] as const);
  find("#buttons-arrows", HTMLElement).replaceChildren(...choosers.flatMap(([direction, select]) => [create("span", direction), select]));
  list.replaceChildren();
  buttons.forEach(addRow);
  while (list.children.length < MOST_LARGE) addRow({ key: "None", label: "" });
  Object.assign(dialog, { returnValue: "" });
  await showDialog(dialog);

  if (dialog.returnValue !== "keep") return dialog.returnValue === "own" ? own : undefined;
  for (const [direction, { value }] of choosers) arrows[direction] = value;
  const rows = [...list.children].map((row) => ({ key: row.querySelector("select")?.value ?? "", label: row.querySelector("input")?.value ?? "" }));
  return writeButtons(arrows, rows.filter(({ key }) => key !== "None"));
}

addButton.addEventListener("click", () => {
  addRow({ key: "None", label: "" });
  list.lastElementChild?.querySelector("select")?.focus();
});
