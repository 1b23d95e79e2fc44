// The service worker: offline use, updates and the share target. Each test has a server of its own, to change or to stop.

import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { exe, plain } from "./programs.js";
import { gameTitle, serve, setting } from "./site.js";
import { button, embed, file, noise, open, play, shows, single, stop, visit } from "./support.js";

const built = (path) => join(setting("POKETS_SITE"), path);
const digest = (contents) => createHash("sha256").update(contents).digest("base64");

/** A first visit, once the site is ready for offline use. `changed` has what the server gives in the place of a file. */
async function installed(t) {
  const [changed, asked] = [new Map(), []];
  const server = await serve((path) => (asked.push(path), changed.get(path)));
  t.after(server.close);
  const page = await visit(t, { address: server.address, serviceWorkers: "allow", posts: `${server.address}share` });
  await page.getByText("now works here with no network").waitFor();
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  return { page, server, changed, asked };
}

test("after one visit the site can be installed, and plays with no network", async (t) => {
  const { page, server, asked } = await installed(t);
  const bytes = [...new Set(asked)].reduce((sum, path) => sum + statSync(built(path)).size, 0);
  assert.ok(bytes <= 5_500_000, `${bytes} bytes were fetched`);
  const browser = await page.context().newCDPSession(page);
  const { installabilityErrors } = await browser.send("Page.getInstallabilityErrors");
  assert.deepEqual(installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito"), []);
  assert.deepEqual((await browser.send("Page.getAppManifest")).errors, []);

  server.close();
  await page.reload();
  await page.locator(".shelf a").first().click();
  await page.getByText("It is kept in My games").waitFor();
  await page.reload();
  await page.locator("#my-games button").first().click();
  await gameTitle(page);
});

test("a new build comes whole or not at all, and waits while a game is played", async (t) => {
  const { page, server, changed } = await installed(t);
  const [html, worker] = ["index.html", "sw.js"].map((path) => readFileSync(built(path), "utf8"));
  const newHtml = html.replace("<title>", "<title>New ");
  const update = () =>
    page.evaluate(async () => {
      const registration = await navigator.serviceWorker.getRegistration();
      const found = new Promise((resolve) => registration.addEventListener("updatefound", () => resolve(registration.installing)));
      await registration.update();
      const worker = await found;
      while (worker.state === "installing") await new Promise((resolve) => worker.addEventListener("statechange", resolve));
      return worker.state;
    });
  await play(page, single("BLUE.COM", plain(1)));
  await shows(page, "blue");

  // The host has only half of it so far.
  changed.set("sw.js", worker.replace(digest(html), digest(newHtml)));
  assert.equal(await update(), "redundant");
  changed.set("index.html", newHtml);
  assert.equal(await update(), "installed");

  const second = await page.context().newPage();
  await second.goto(page.url());
  await second.getByText("now works here with no network").waitFor();
  assert.doesNotMatch(await second.title(), /^New/);
  await stop(page);
  assert.equal(await page.evaluate(async () => (await fetch("index.html")).text()), html);
  await second.close();

  // A share that no page collects keeps the old worker at work, and a browser replaces only an idle one.
  await page.evaluate(async () => void (await fetch("share", { method: "POST", body: new FormData(), redirect: "manual" })));
  server.close();
  await page.reload();
  await page.waitForFunction(() => document.title.startsWith("New"));
  assert.equal((await page.evaluate(() => caches.keys())).length, 1);
  await page.locator(".shelf a").first().click();
  await button(page, "Play").click();
  await gameTitle(page);
});

test("with no service worker, a part of a later build is refused", async (t) => {
  const server = await serve((path) => (path === "worker.js" ? `${readFileSync(built(path))}// later` : undefined));
  t.after(server.close);
  const page = await visit(t, { address: server.address });
  await open(page, single("BLUE.COM", plain(1)));
  await page.getByText("the site may have been updated").waitFor();
});

test("pictures that are shared with the site open, and never reach its host", async (t) => {
  const { page, server, asked } = await installed(t);
  const { action, method, enctype, params } = JSON.parse(readFileSync(built("manifest.json"))).share_target;
  const share = async (files) => {
    // The page's own policy allows no forms, so this one stands for the system's.
    await page.goto(`${server.address}LICENSES.txt`);
    await page.evaluate(([form, name]) => {
      const input = Object.assign(document.createElement("input"), { type: "file", multiple: true, name });
      document.body.appendChild(Object.assign(document.createElement("form"), form)).append(input);
    }, [{ action, method, enctype }, params.files[0].name]);
    await page.locator("input").setInputFiles(files);
    await page.evaluate(() => document.querySelector("form").submit());
  };

  const game = file("RED.EXE", Buffer.concat([exe(plain(4)), noise(60_000)]));
  const stem = embed(game, "red.jpg", "--layout", "disk", "--size", "640").replace(/\.jpg$/, "");
  await share([`${stem}-1.jpg`, `${stem}-2.jpg`]);
  await button(page, "Play").click();
  await shows(page, "red");
  await stop(page);

  await share([]);
  await page.getByText("No file came with what was shared").waitFor();
  assert.ok(!asked.includes("share"));
});
