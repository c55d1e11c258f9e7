// The service worker. A page starts from one whole kept version and never waits for the network; a new
// version is fetched whole beside it, and takes over at the next load.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
/** The build puts a hash of the site here, so the browser sees a new worker whenever any file changes. */
const VERSION = "unbuilt";
/** Copies of the game in other folders of one site have their own caches. */
const PREFIX = `mirror-maze ${worker.registration.scope} `;
const CACHE = PREFIX + VERSION;
const FILES = `./ style.css icon.svg icon-192.png icon-512.png manifest.webmanifest main.js band.js game.js
  history.js input.js keyboard.js lettering.js module.js services.js speaker.js storage.js workers.js`.split(/\s+/);
/** The page names the build that its engine can run, and only that one is kept. */
FILES.push(new URLSearchParams(location.search).get("module") ?? "mirror_maze.wasm");
/** A Refresh header would not do: for an address with a #, it only scrolls. */
const RELOADING_PAGE = "<script>setTimeout(() => location.reload(), 50)</script>";

worker.addEventListener("install", (event) => event.waitUntil(keepThisVersion()));
worker.addEventListener("activate", (event) => event.waitUntil(dropOtherVersions()));
worker.addEventListener("message", (event) => event.waitUntil(worker.skipWaiting()));
worker.addEventListener("fetch", (event) => event.respondWith(answer(event.request)));

/** All or nothing, and past the HTTP cache, which may hold files of an older version. */
async function keepThisVersion() {
  const cache = await caches.open(CACHE);
  await cache.addAll(FILES.map((file) => new Request(file, { cache: "no-cache" })));
}

async function dropOtherVersions() {
  const isOld = (/** @type {string} */ name) => name.startsWith(PREFIX) && name !== CACHE;
  await Promise.all((await caches.keys()).filter(isOld).map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** @param {Request} request */
async function answer(request) {
  const next = worker.registration.waiting;
  if (request.mode === "navigate" && next && (await worker.clients.matchAll()).length <= 1) {
    // No other tab can be half loaded, so the next version takes over and the page loads again from it.
    next.postMessage("take over");
    return new Response(RELOADING_PAGE, { headers: { "Content-Type": "text/html" } });
  }
  // Every link to a maze is the same page.
  const key = request.url.split(/[?#]/)[0].replace(/index\.html$/, "");
  return (await caches.match(key, { cacheName: CACHE, ignoreVary: true })) ?? fetch(request);
}
