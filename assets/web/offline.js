// The service worker: the network first, so that a new release shows at once, and else a kept copy.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const CACHE = "mirror-maze";
const FILES = `./ style.css icon.svg manifest.webmanifest main.js game.js input.js services.js speaker.js
  mirror_maze.wasm`.split(/\s+/);

worker.addEventListener("install", (event) => {
  event.waitUntil(caches.open(CACHE).then((cache) => cache.addAll(FILES)));
  worker.skipWaiting();
});

worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));

worker.addEventListener("fetch", (event) => event.respondWith(fetchOrRecall(event.request)));

/** @param {Request} request */
async function fetchOrRecall(request) {
  const cache = await caches.open(CACHE);
  // Every link to a maze is the same page.
  const key = request.url.split("?")[0].replace(/index\.html$/, "");
  try {
    const response = await fetch(request);
    if (response.ok) cache.put(key, response.clone()).catch(() => {});
    return response;
  } catch {
    return (await cache.match(key)) ?? Response.error();
  }
}
