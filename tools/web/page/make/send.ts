/** Gets finished pictures to a chat in one press: by the system's share sheet, or else by saving each of them. */

import { create, find, offerDownload } from "../dom.js";

/** Milliseconds between downloads. Chromium drops all but the first ten of those that come at once. */
const REST = 200;

const shareButton = find("#made-share", HTMLButtonElement);
const saveButton = find("#made-save", HTMLButtonElement);
const note = find("#made-sent", HTMLElement);
const oneByOne = find("#made-set .actions", HTMLElement);

let files: File[] = [];

/** Pictures that would not survive a chat are not offered to one. Returns the button that sends them all, if there is one. */
export function offerSending(pictures: File[], forChat: boolean): HTMLElement | undefined {
  files = pictures;
  const isSet = files.length > 1;
  for (const link of oneByOne.querySelectorAll("a")) URL.revokeObjectURL(link.href);
  oneByOne.replaceChildren(...(isSet ? files.map(diskLink) : []));
  find("#made-set", HTMLElement).hidden = saveButton.hidden = !isSet;
  saveButton.textContent = `Save all ${String(files.length)} pictures`;
  shareButton.hidden = !forChat || !(navigator as Partial<Navigator>).canShare?.({ files });
  saveButton.classList.toggle("primary", shareButton.hidden);
  note.textContent = "";
  return [shareButton, saveButton].find((button) => !button.hidden);
}

function diskLink(picture: File, at: number): HTMLElement {
  const link = create("a", `Disk ${String(at + 1)}`);
  link.className = "button";
  offerDownload(link, picture.name, picture);
  return link;
}

async function saveAll(): Promise<void> {
  saveButton.disabled = true;
  for (const link of oneByOne.querySelectorAll("a")) {
    if (!link.isConnected) break;
    link.click();
    await new Promise((resolve) => setTimeout(resolve, REST));
  }
  saveButton.disabled = false;
}

saveButton.addEventListener("click", () => void saveAll());
shareButton.addEventListener("click", () => {
  note.textContent = "";
  navigator.share({ files }).catch((error: unknown) => {
    // The sheet was closed, or is open already.
    if (error instanceof Error && ["AbortError", "InvalidStateError"].includes(error.name)) return;
    note.textContent = `The browser did not share ${files.length > 1 ? "these pictures. Save them, and send them" : "this picture. Download it, and send it"} from your chat.`;
  });
});
