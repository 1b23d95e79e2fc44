/** What several pictures come to: the disks that are in, the games to choose from, and what was skipped. */

import { count, create, find, showFailure } from "../dom.js";
import { Failure } from "../failure.js";
import type { Tally, Unread } from "../wasm/pokets_web.js";
import type { Entry } from "./kept.js";

const MOST_NAMES = 8;

export function disksIn({ here, disks }: Tally): string | undefined {
  return disks > 1 ? `${String(here.length)} of ${String(disks)}` : undefined;
}

/** "Disk 2 of 4 is", or "Disks 1 and 2 of 4 are". */
function which(numbers: number[], disks: number): string {
  const list = `${new Intl.ListFormat("en-GB").format(numbers.map(String))} of ${String(disks)}`;
  return numbers.length === 1 ? `Disk ${list} is` : `Disks ${list} are`;
}

/** Says so if the files that were just brought added nothing to their set. */
export function showRepeats(game: Tally | undefined): void {
  find("#repeats", HTMLElement).textContent = game?.repeats.length ? `${which(game.repeats, game.disks)} already in.` : "";
}

/** Shows a set that needs more disks, and returns the control that adds them. */
export function showSet({ here, disks, missing }: Tally): HTMLElement {
  const needed = missing === 1 ? "1 more is needed" : `${String(missing)} more are needed`;
  const hasSpare = here.length + missing < disks;
  const status = `${which(here, disks)} in. ${needed}${hasSpare ? ", and any will do" : ""}.`;
  find("#set", HTMLElement).hidden = false;
  find("#set-status", HTMLElement).textContent = status;
  const slots = Array.from({ length: disks }, (_, at) => {
    const slot = create("li", String(at + 1));
    const isIn = slot.classList.toggle("in", here.includes(at + 1));
    slot.title = `Disk ${String(at + 1)} is ${isIn ? "in" : "not in"}`;
    return slot;
  });
  find("#set-disks", HTMLElement).replaceChildren(...slots);
  return find("#more-disks", HTMLElement);
}

/** Offers other games, and returns the first one's button. */
export function showGames(games: Entry[], heading: string, choose: (game: Entry) => void): HTMLElement | undefined {
  const buttons = games.map((game) => {
    const button = create("button", game.name);
    const part = game.missing > 0 && `another set, with ${disksIn(game) ?? ""} disks`;
    const from = game.source && `from ${game.source.name}`;
    button.append(create("span", [count(game.length, "byte"), part, from].filter(Boolean).join(", ")));
    button.addEventListener("click", () => {
      choose(game);
    });
    return button;
  });
  find("#games", HTMLElement).hidden = buttons.length === 0;
  find("#games p", HTMLElement).textContent = heading;
  find("#games div", HTMLElement).replaceChildren(...buttons);
  return buttons[0];
}

/** Pictures that failed alike are named together, as a whole set of thumbnails would be. */
export function showSkipped(unread: Unread[]): void {
  const boxes = [...new Set(unread.map(({ complaint }) => complaint.cause))].map((cause) => {
    const alike = unread.filter(({ complaint }) => complaint.cause === cause);
    const all = [...new Set(alike.map(({ name }) => name))];
    const names = all.slice(0, MOST_NAMES).join(", ") + (all.length > MOST_NAMES ? ` and ${String(all.length - MOST_NAMES)} more` : "");
    const box = create("div");
    box.className = "note";
    showFailure(box, new Failure({ ...alike[0]?.complaint, cause: `could not read ${names}: ${cause}` }));
    return box;
  });
  const skipped = find("#skipped", HTMLElement);
  const before = skipped.textContent;
  skipped.replaceChildren(...boxes);
  // On a phone the list is below the fold, and a disk that does not go in must not seem ignored.
  if (skipped.textContent !== before && find("#found", HTMLElement).hidden) boxes.at(-1)?.scrollIntoView({ block: "nearest" });
}
