/** Which of the page's four views is showing. Each has an address, so the Back button works. */

import { find } from "./dom.js";

const VIEWS = ["home", "picture", "play", "make"] as const;
export type View = (typeof VIEWS)[number];

let current: View = "home";
/** A picture and a game do not outlast a reload, so their addresses lead home until they are shown. */
const reachable = new Set<View>(["home", "make"]);
const leaving = new Map<View, () => void>();

export function currentView(): View {
  return current;
}

/** Has `leave` end the view's work when it goes. History then no longer leads back to it. */
export function onLeave(view: View, leave: () => void): void {
  leaving.set(view, leave);
}

export function show(view: View): void {
  reachable.add(view);
  if (view !== current) history.pushState(null, "", `#${view}`);
  render(view);
}

export function followAddress(): void {
  const view = VIEWS.find((view) => location.hash === `#${view}` && reachable.has(view));
  if (!view) history.replaceState(null, "", location.pathname + location.search);
  if ((view ?? "home") !== current) render(view ?? "home");
}

function render(view: View): void {
  const leave = view === current ? undefined : leaving.get(current);
  if (leave) {
    reachable.delete(current);
    leave();
  }
  current = view;
  for (const other of VIEWS) find(`#${other}`, HTMLElement).hidden = other !== view;
  find("#to-open", HTMLElement).ariaCurrent = view === "make" ? null : "page";
  find("#to-make", HTMLElement).ariaCurrent = view === "make" ? "page" : null;
  find(`#${view} h1`, HTMLElement).focus();
  scrollTo(0, 0);
}
