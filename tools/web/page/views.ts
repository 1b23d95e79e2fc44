/** Which of the page's four views is showing. Each visit to one is an entry in the browser's history. */

import { find } from "./dom.js";

const VIEWS = ["home", "picture", "play", "make"] as const;
export type View = (typeof VIEWS)[number];

interface Visit {
  view: View;
  /** What the tab is called. */
  title: string;
  /** Fills the view as it was, after it has shown something else. */
  again?: (() => void) | undefined;
}

/** Work that ends when its view is left. History then no longer leads back to it. */
export interface Guard {
  /** Asks the user, if something would be lost. */
  mayEnd(): Promise<boolean>;
  end(): void;
}

const HOME: Visit = { view: "home", title: document.title };
const MAKE: Visit = { view: "make", title: "Make a picture · POKETS" };

/** By the state of their history entries. Those from before a reload are not here, and lead home. */
const visits = new Map<unknown, Visit>();
/** The visit that each view was last filled for. */
const filled = new Map<View, Visit>();
const guards = new Map<View, Guard>();
let current = HOME;
let asking = false;

export function currentView(): View {
  return current.view;
}

export function guard(view: View, work: Guard): void {
  guards.set(view, work);
}

/** Whether the user lets the view go. Ask before showing another in answer to a stray drop or press. */
export async function mayLeave(): Promise<boolean> {
  if (asking) return false;
  asking = true;
  // Right after Back the browser moves the focus, which would take it from the question.
  if (guards.has(current.view)) await new Promise((resolve) => setTimeout(resolve));
  const answer = await guards.get(current.view)?.mayEnd();
  asking = false;
  return answer ?? true;
}

/** Shows a view that its caller has filled with `subject`. */
export function show(view: "picture" | "play", subject: string, again?: () => void): void {
  const visit = { view, title: "", again };
  filled.set(view, visit);
  record(visit, view === current.view || guards.has(current.view) ? "replaceState" : "pushState");
  render(visit);
  retitle(view, subject);
}

/** Names the tab after what a view turned out to hold. */
export function retitle(view: "picture" | "play", subject: string): void {
  const visit = filled.get(view);
  if (visit) visit.title = `${view === "play" ? "Playing " : ""}${subject} · POKETS`;
  document.title = current.title;
}

function record(visit: Visit, how: "pushState" | "replaceState"): void {
  const state = Math.random();
  visits.set(state, visit);
  history[how](state, "", `#${visit.view}`);
}

export async function followAddress(): Promise<void> {
  if (asking) return;
  if (guards.has(current.view) && !(await mayLeave())) {
    // Back has left the entry already.
    record(current, "pushState");
    return;
  }
  const visit = visits.get(history.state);
  if (visit && filled.get(visit.view) === visit) {
    render(visit);
  } else if (visit?.again) {
    render(visit);
    visit.again();
  } else if (location.hash === "#make") {
    render(MAKE);
  } else {
    if (location.hash) history.replaceState(null, "", "#");
    if (current !== HOME) render(HOME);
  }
}

function render(visit: Visit): void {
  const { view } = visit;
  const work = view === current.view ? undefined : guards.get(current.view);
  if (work) {
    filled.delete(current.view);
    work.end();
  }
  current = visit;
  document.title = visit.title;
  for (const other of VIEWS) find(`#${other}`, HTMLElement).hidden = other !== view;
  find("#to-open", HTMLElement).ariaCurrent = view === "make" ? null : "page";
  find("#to-make", HTMLElement).ariaCurrent = view === "make" ? "page" : null;
  find(`#${view} h1`, HTMLElement).focus();
  scrollTo(0, 0);
}
