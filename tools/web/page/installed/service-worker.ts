/**
 * Keeps one whole build of the site for use without a network, and answers the system's share sheet.
 * build.js writes it to sw.js, which therefore changes whenever one of these files does.
 *
 * Whichever worker is active serves the oldest build that is kept, so a new build takes over by deleting the older ones.
 * `skipWaiting` would leave that moment to the browser, which may put it off until a game has begun.
 */

/** What a page asks for: that a waiting build takes over, or the files that were shared under an id.
 *  The worker of an earlier build may be the one that hears it. */
export type Order = "update" | { shared: string };

/** The path of each file to keep, with its digest as `integrity` takes it. */
declare const FILES: Record<string, string>;

/** As much as is needed of a service worker's scope, whose types cannot be loaded beside a page's. */
interface Lasting extends Event {
  waitUntil(work: Promise<unknown>): void;
}
interface Tab {
  id: string;
  url: string;
  postMessage(message: "updated"): void;
}
interface Events {
  install: Lasting;
  activate: Lasting;
  message: Lasting & { data: Order; ports: MessagePort[]; source: Tab };
  fetch: Lasting & { request: Request; respondWith(answer: Promise<Response>): void };
}
declare const self: {
  registration: ServiceWorkerRegistration;
  clients: { claim(): Promise<void>; matchAll(options: { includeUncontrolled: boolean }): Promise<Tab[]> };
  addEventListener<T extends keyof Events>(type: T, listener: (event: Events[T]) => void): void;
};

const { scope } = self.registration;
/** Other sites may have the same host, and so the same caches. */
const OURS = `pokets ${scope} `;
const BUILD = OURS + Object.values(FILES).map((digest) => digest.slice(-9, -1)).join("");
/** Milliseconds for which shared files wait for their page. */
const PATIENCE = 60_000;

/** Files from the share sheet. They wait in memory, so that they also arrive when storage is full. */
const shared = new Map<string, (port: MessagePort) => void>();

/** A file of another build fails its digest, and then this build is not installed at all. */
async function install(): Promise<void> {
  const files = await Promise.all(
    Object.entries(FILES).map(async ([path, integrity]) => {
      const response = await fetch(path, { integrity }).catch(() => fetch(path, { integrity, cache: "reload" }));
      // A copy, because a browser shows no page whose answer came by a redirect.
      return [path, new Response(await response.blob(), { headers: { "Content-Type": response.headers.get("Content-Type") ?? "" } })] as const;
    }),
  );
  const cache = await caches.open(BUILD);
  for (const [path, response] of files) await cache.put(path, response);
}

/** The caches of the builds that are kept, oldest first. */
async function builds(): Promise<string[]> {
  return (await caches.keys()).filter((name) => name.startsWith(OURS));
}

/** Says whether there were any. The one in use goes last, so that none between it and this one is ever served. */
async function deleteOlderBuilds(): Promise<boolean> {
  const names = await builds();
  const older = names.filter((_, at) => at < names.indexOf(BUILD)).reverse();
  for (const name of older) await caches.delete(name);
  return older.length > 0;
}

async function activate(): Promise<void> {
  await deleteOlderBuilds();
  await self.clients.claim();
}

/** Another tab may be in the middle of a game, with parts of the old build still to fetch. */
async function takeOverIfAlone(asker: Tab): Promise<void> {
  const tabs = await self.clients.matchAll({ includeUncontrolled: true });
  if (tabs.some(({ id, url }) => id !== asker.id && url.startsWith(scope))) return;
  if (await deleteOlderBuilds()) asker.postMessage("updated");
}

async function kept(path: string): Promise<Response | undefined> {
  const [cacheName] = await builds();
  return cacheName === undefined ? undefined : caches.match(path, { cacheName });
}

/** The shelf's sturdy pictures are too large to keep. With no network, the same game comes in its classic one. */
function shelfPicture(request: Request, path: string): Promise<Response> {
  return fetch(request).catch(async () => (await kept(path.replace(/PNG$/, "GIF"))) ?? Response.error());
}

function receive(event: Events["fetch"]): void {
  const id = crypto.randomUUID();
  const files = event.request.formData().then((form) => form.getAll("files").filter((file) => file instanceof File && file.size > 0), () => []);
  const asked = new Promise<MessagePort | undefined>((resolve) => {
    shared.set(id, resolve);
    setTimeout(resolve, PATIENCE);
  });
  event.respondWith(files.then(() => Response.redirect(`${scope}#shared-${id}`, 303)));
  event.waitUntil(
    asked.then(async (port) => {
      shared.delete(id);
      port?.postMessage(await files);
    }),
  );
}

self.addEventListener("install", (event) => {
  event.waitUntil(install());
});
self.addEventListener("activate", (event) => {
  event.waitUntil(activate());
});
self.addEventListener("message", (event) => {
  const { data, ports: [port] } = event;
  if (data === "update") event.waitUntil(takeOverIfAlone(event.source));
  else if (port && shared.has(data.shared)) shared.get(data.shared)?.(port);
  else port?.postMessage([]);
});
self.addEventListener("fetch", (event) => {
  const { request } = event;
  if (!request.url.startsWith(scope)) return;
  const path = request.url.slice(scope.length).replace(/[?#].*/, "") || "index.html";
  if (request.method === "POST" && path === "share") receive(event);
  else if (/^games\/\w+\.PNG$/.test(path)) event.respondWith(shelfPicture(request, path));
  else if (request.method === "GET") event.respondWith(kept(path).then((response) => response ?? fetch(request)));
});
