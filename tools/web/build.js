// `node build.js SITE`: writes the page's own files to SITE. `cargo xtask web` runs it, once page/wasm is there.

import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

import { buildSync } from "esbuild";

/** The most bytes of code: everything but the games' pictures and the licences. */
const CODE_LIMIT = 4_500_000;

const site = process.argv[2];
/** @param {string} path @returns {Buffer} */
const read = (path) => readFileSync(new URL(path, import.meta.url));

/** @param {string} entry @returns {string} */
function bundle(entry) {
  const options = { bundle: true, minify: true, write: false, target: "safari16", loader: { ".woff2": "dataurl" } };
  return buildSync({ ...options, absWorkingDir: dirname(process.argv[1]), entryPoints: [`page/${entry}`] }).outputFiles[0].text;
}

const code = {
  "index.html": String(read("page/index.html")).replace(/<!-- include (\S+) -->/g, (_, path) => read(`page/${path}`)),
  "icon.svg": read("page/icon.svg"),
  "style.css": bundle("style.css"),
  "main.js": bundle("main.ts"),
  "worker.js": bundle("worker.ts"),
  "disk.js": bundle("play/disk.ts"),
  "loader.wasm": read("page/wasm/pokets_web_bg.wasm"),
};
// js-dos is under the GPL: it is copied unchanged, with its licence.
for (const name of ["emulators.js", "wdosbox.js", "wdosbox.wasm"]) {
  code[`js-dos/${name}`] = read(`node_modules/emulators/dist/${name}`);
}
const licences = {
  "LICENSES.txt": read("page/LICENSES.txt"),
  "js-dos/LICENSE": read("node_modules/emulators/LICENSE"),
  "LICENSE-FONT.txt": read("node_modules/@fontsource/jersey-15/LICENSE"),
};

const size = Object.values(code).reduce((sum, contents) => sum + Buffer.byteLength(contents), 0);
console.error(`The site's code is ${size} bytes`);
if (size > CODE_LIMIT) throw new Error(`that is over ${CODE_LIMIT} bytes`);
for (const [path, contents] of Object.entries({ ...code, ...licences })) {
  mkdirSync(dirname(join(site, path)), { recursive: true });
  writeFileSync(join(site, path), contents);
}
