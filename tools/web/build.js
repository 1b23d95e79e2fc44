// `node build.js SITE DIST`: writes the page to SITE, as a site and as one file. `cargo xtask web` runs it, once it has
// written page/wasm, the release files in DIST, and the thumbnails and the Rust licences in SITE.

import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { gzipSync } from "node:zlib";

import { buildSync } from "esbuild";

/** The most bytes of the site's code, which is all but its pictures and licences, of the page as one file,
 *  and of all that is kept for offline use. */
const CODE_LIMIT = 4_500_000;
const ONE_FILE_LIMIT = 3_500_000;
const OFFLINE_LIMIT = 5_500_000;

const GAMES = ["POKETS", "SPROUT", "TETRIBIT"];
const RUST_LICENCES = ["LICENSE-MIT", "LICENSE-APACHE", "LICENSE-THIRD-PARTY.txt", "LICENSE-RUST.html"];

/** @typedef {Record<string, string | Buffer>} Files */

const [source, site, dist] = [dirname(process.argv[1]), ...process.argv.slice(2).map((folder) => resolve(folder))];
/** @param {...string} path @returns {Buffer} */
const read = (...path) => readFileSync(resolve(source, ...path));
/** @param {string[]} names @param {(name: string) => [string, Buffer]} file @returns {Files} */
const each = (names, file) => Object.fromEntries(names.map(file));

/** @param {string | Buffer} contents @returns {string} */
const digest = (contents) => `sha256-${createHash("sha256").update(contents).digest("base64")}`;

/** @param {string} entry @param {Files} files what the script knows as FILES, by their digests @returns {string} */
function bundle(entry, files = {}) {
  const define = { FILES: JSON.stringify(Object.fromEntries(Object.entries(files).map(([path, contents]) => [path, digest(contents)]))) };
  const options = { bundle: true, minify: true, write: false, target: "safari16", loader: { ".woff2": "dataurl" } };
  return buildSync({ ...options, define, absWorkingDir: source, entryPoints: [`page/${entry}`] }).outputFiles[0].text;
}

/** @param {string} what @param {Files} files @param {number} limit */
function weigh(what, files, limit) {
  const size = Object.values(files).reduce((sum, contents) => sum + Buffer.byteLength(contents), 0);
  console.error(`${what} is ${size} bytes`);
  if (size > limit) throw new Error(`${what} is over ${limit} bytes`);
}

/** What page/assets.ts loads. js-dos is under the GPL: it is copied unchanged, with its licence. */
const assets = {
  "worker.js": bundle("worker.ts"),
  "UNPIC.EXE": read(dist, "UNPIC.EXE"),
  "disk.js": bundle("play/disk.ts"),
  "loader.wasm": read("page/wasm/pokets_web_bg.wasm"),
  ...each(["emulators.js", "wdosbox.js", "wdosbox.wasm"], (name) => [`js-dos/${name}`, read("node_modules/emulators/dist", name)]),
};
/** What the HTML names. */
const page = {
  "index.html": String(read("page/index.html")).replace(/<!-- include (\S+) -->/g, (_, path) => read("page", path)),
  "icon.svg": read("page/icon.svg"),
  "style.css": bundle("style.css"),
  "main.js": bundle("main.ts", assets),
};
const manifest = each(["manifest.json", "icon-192.png", "icon-512.png"], (name) => [name, read("page/installed", name)]);
/** The shelf's games in their classic pictures, which are far smaller. */
const smallGames = each(GAMES, (game) => [`games/${game}.GIF`, read(dist, `${game}.GIF`)]);
const licences = {
  "LICENSES.txt": read("page/LICENSES.txt"),
  "js-dos/LICENSE": read("node_modules/emulators/LICENSE"),
  "LICENSE-FONT.txt": read("node_modules/@fontsource/jersey-15/LICENSE"),
  "LICENSE-FFLATE.txt": read("node_modules/fflate/LICENSE"),
};

/** @param {string} type @param {string | Buffer} contents @returns {string} */
const inline = (type, contents) => `"data:${type};base64,${Buffer.from(contents).toString("base64")}"`;

/** The whole page. @returns {string} */
function oneFile() {
  const blocks = Object.entries({
    ...assets,
    ...smallGames,
    ...each(RUST_LICENCES, (name) => [name, read(site, name)]),
  }).map(([path, contents]) => `<script type="application/gzip" data-path="${path}">${gzipSync(contents, { level: 9 }).toString("base64")}</script>\n`);
  const texts = Object.entries(licences).map(([name, text]) => `<pre>${`${name}\n\n${text}`.replaceAll("&", "&amp;").replaceAll("<", "&lt;")}</pre>`);
  const buttons = RUST_LICENCES.map((name) => `<button value="${name}">${name}</button>`);

  const changes = [
    [/default-src 'self'(.*?); script-src 'self'/g, (_, rest) => `default-src${rest}; script-src '${digest(page["main.js"])}'`],
    [/<link rel="(manifest|apple-touch-icon)".*?>/g, () => ""],
    [/"icon\.svg"/g, () => inline("image/svg+xml", page["icon.svg"])],
    [/"style\.css"/g, () => inline("text/css", page["style.css"])],
    [/"(games\/\w+\.JPG)"/g, (_, path) => inline("image/jpeg", read(site, path))],
    [/"(games\/\w+)\.PNG"/g, (_, stem) => `"${stem}.GIF"`],
    [/<a href="LICENSES\.txt">.*?<\/a>/g, () => ""],
    [/<p id="offline">.*?<\/p>/g, () => `<details id="licences"><summary>Licences and source</summary>${texts.join("")}<p class="actions">${buttons.join("")}</p></details>`],
    [/<script src="main\.js">/g, () => `${blocks.join("")}<script>${page["main.js"]}`],
  ];
  return changes.reduce((html, [pattern, replacement]) => {
    if (!html.match(pattern)) throw new Error(`index.html lacks ${pattern}`);
    return html.replace(pattern, replacement);
  }, page["index.html"]);
}

const whole = { "pokets.html": oneFile() };
const thumbnails = each(GAMES, (game) => [`games/${game}.JPG`, read(site, `games/${game}.JPG`)]);
const offline = { ...page, ...assets, ...manifest, ...licences, ...smallGames, ...thumbnails };
const worker = { "sw.js": bundle("installed/service-worker.ts", offline) };
weigh("The site's code", { ...page, ...assets, ...worker }, CODE_LIMIT);
weigh("What is kept for offline use", { ...offline, ...worker }, OFFLINE_LIMIT);
weigh("pokets.html", whole, ONE_FILE_LIMIT);
const games = each(GAMES, (game) => [`games/${game}.PNG`, read(dist, `${game}.PNG`)]);
for (const [path, contents] of Object.entries({ ...offline, ...worker, ...games, ...whole })) {
  mkdirSync(dirname(join(site, path)), { recursive: true });
  writeFileSync(join(site, path), contents);
}
