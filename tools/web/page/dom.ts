/** Small helpers for the document. Text always goes in as text, never as markup. */

import { Failure } from "./failure.js";

/** The element that `selector` finds, which the page's own HTML promises is a `kind`. */
export function find<E extends Element>(selector: string, kind: new () => E): E {
  const element = document.querySelector(selector);
  if (!(element instanceof kind)) throw new Error(`the page lacks ${selector}`);
  return element;
}

export function create<K extends keyof HTMLElementTagNameMap>(tag: K, text = ""): HTMLElementTagNameMap[K] {
  const element = document.createElement(tag);
  element.textContent = text;
  return element;
}

/** Fills a description list, leaving out the terms that have no value. */
export function describe(list: HTMLDListElement, rows: [string, string | undefined][]): void {
  list.replaceChildren();
  for (const [term, value] of rows) {
    if (value !== undefined) list.append(create("dt", term), create("dd", value));
  }
}

export function offer(select: HTMLSelectElement, choices: string[]): void {
  select.replaceChildren(...choices.map((choice) => new Option(choice, choice)));
}

export function count(amount: number, unit: string): string {
  return `${amount.toLocaleString("en")} ${unit}${amount === 1 ? "" : "s"}`;
}

/** The library words a cause to follow a file's name; here it stands alone. */
export function sentence(clause: string): string {
  return `${clause.charAt(0).toUpperCase()}${clause.slice(1).replace(/\.$/, "")}.`;
}

export function showFailure(box: HTMLElement, error: unknown): void {
  box.replaceChildren(create("p", sentence(error instanceof Error ? error.message : String(error))));
  if (error instanceof Failure && error.remedy) box.append(create("p", error.remedy));
  box.hidden = false;
}

/** Says `done` once something has been stored, or else why it was not. A later call for the same box wins. */
export function showKeeping(box: HTMLElement, keeping: Promise<void>, done: string): void {
  const part = create("div");
  box.replaceChildren(part);
  keeping.then(
    () => Object.assign(part, { className: "hint", textContent: done }),
    (error: unknown) => {
      showFailure(Object.assign(part, { className: "note" }), error);
    },
  );
}

export function showImage(image: HTMLImageElement, file: Blob): void {
  URL.revokeObjectURL(image.src);
  image.src = URL.createObjectURL(file);
}

export function offerDownload(link: HTMLAnchorElement, name: string, contents: BlobPart): void {
  URL.revokeObjectURL(link.href);
  // With this type no browser shows a stranger's bytes as a page of this site, or adds to their name.
  link.href = URL.createObjectURL(new Blob([contents], { type: "application/octet-stream" }));
  link.download = name;
}

/** Downloads a file that was not ready when its button was pressed. */
export function download(name: string, contents: BlobPart): void {
  offerDownload(lastDownload, name, contents);
  lastDownload.click();
}
const lastDownload = create("a");

/** Puts a question in front of everything else. The safe answer has the focus, so a stray key gives that. */
export function ask(question: string, detail: string, yes: string, no: string): Promise<boolean> {
  const dialog = find("#question", HTMLDialogElement);
  // A second press of the button that asked is no answer.
  if (dialog.open) return Promise.resolve(false);
  const texts = { h2: question, p: detail, "[value=yes]": yes, "[value=no]": no };
  for (const [part, text] of Object.entries(texts)) find(`#question ${part}`, HTMLElement).textContent = text;
  dialog.returnValue = "";
  return showDialog(dialog).then(() => dialog.returnValue === "yes");
}

/** Settles when the dialog has been closed. */
export async function showDialog(dialog: HTMLDialogElement): Promise<void> {
  dialog.showModal();
  // The event of its last closing may still be on its way.
  while (dialog.open) {
    await new Promise((resolve) => {
      dialog.addEventListener("close", resolve, { once: true });
    });
  }
}

/** "a, b and c", or the first few and how many more there are. */
export function enumerate(names: string[], most = 8): string {
  const shown = names.length > most ? [...names.slice(0, most), `${String(names.length - most)} more`] : names;
  return new Intl.ListFormat("en-GB").format(shown);
}

/** Calls `take` whenever files are chosen, even the same ones again. */
export function onChosen(input: HTMLInputElement, take: (first: File, all: File[]) => void): void {
  input.addEventListener("change", () => {
    const files = [...(input.files ?? [])];
    input.value = "";
    if (files[0]) take(files[0], files);
  });
}
