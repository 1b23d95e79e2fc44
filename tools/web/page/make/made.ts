/** A finished picture or set: what it is, what it will bear, and its downloads. */

import { zipSync } from "fflate";

import { offerDebugScript } from "../debug-script.js";
import { count, create, describe, find, offerDownload, sentence, showImage } from "../dom.js";
import { loose, pictureFile } from "../files.js";
import { openFiles } from "../open/view.js";
import type { Made } from "../wasm/pokets_web.js";
import { offerSending } from "./send.js";
import { offerUnpic } from "./unpic.js";

const download = find("#made-download", HTMLAnchorElement);

let pictures: File[] = [];

/** Returns the control that sends it on. */
export function showMade(made: Made, name: string): HTMLElement {
  const isSet = made.pictures.length > 1;
  const named = made.pictures.map((bytes, at) => [`${name}${isSet ? `-${String(at + 1)}` : ""}.${made.extension}`, bytes] as const);
  pictures = named.map(([fileName, bytes]) => pictureFile(bytes, fileName));
  const [first] = pictures;
  if (!first) return download;

  showImage(find("#made-image", HTMLImageElement), first);
  const enough = made.needed < pictures.length ? `any ${String(made.needed)} of them open` : "it takes all of them to open";
  const set = isSet && `This is a set of ${count(pictures.length, "disk")}, and ${enough} the game.`;
  const bears = made.bears ?? "Send it as a file: a chat or a site that changes the picture loses the game.";
  find("#made-bears", HTMLElement).textContent = [set, bears].filter(Boolean).join(" ");
  find("#made-warnings", HTMLElement).replaceChildren(...made.warnings.map((text) => create("p", sentence(text))));
  const bytes = pictures.reduce((sum, { size }) => sum + size, 0);
  describe(find("#made-facts", HTMLDListElement), [
    ["Layout", made.layout],
    [isSet ? "Pictures" : "Picture", `${String(made.width)}×${String(made.height)}, ${count(bytes, "byte")}${isSet ? " in all" : ""}`],
    ["Holds", count(made.length, "byte")],
    ["CRC32", `${made.crc32} ✓ read back`],
    ["Starts", made.start],
  ]);
  offerUnpic(made);
  offerDebugScript(find("#made-debug", HTMLDetailsElement), made.debugScript);

  download.textContent = isSet ? "Download all as one ZIP" : "Download the picture";
  if (isSet) offerDownload(download, `${name} disks.zip`, zipSync(Object.fromEntries(named), { level: 0 }));
  else offerDownload(download, first.name, first);
  const sender = offerSending(pictures, made.bears !== undefined);
  download.classList.toggle("primary", !sender);
  return sender ?? download;
}

find("#made-open", HTMLElement).addEventListener("click", () => {
  void openFiles(loose(pictures));
});
