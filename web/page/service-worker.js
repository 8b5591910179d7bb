import { catalogFiles, contentVersion, files } from "unnerved:site";
import { getCatalogPath, rankLanguages } from "../shared/language.js";

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;
/** Includes `scope`, because other copies of the site may share this origin under other paths. */
const CACHE_NAME_PREFIX = `unnerved ${scope} `;
const CACHE_NAME = CACHE_NAME_PREFIX + contentVersion;

/**
 * The runtime's file names contain a content hash, so their copies in the HTTP cache are current.
 * @param {string} path
 */
function createPrecacheRequest(path) {
  return new Request(path, { cache: path.startsWith("runtime/") ? "force-cache" : "no-cache" });
}

/** Return the catalogs that an older version has cached or, without any, the browser's own. */
async function listUsedCatalogs() {
  const responses = await Promise.all(
    catalogFiles.map((path) => caches.match(path, { ignoreVary: true })),
  );
  const cachedPaths = catalogFiles.filter((_path, index) => responses[index]);
  return cachedPaths.length ? cachedPaths : rankLanguages().slice(0, 1).map(getCatalogPath);
}

async function handleInstall() {
  const paths = [...files, ...(await listUsedCatalogs())];
  const cache = await caches.open(CACHE_NAME);
  await cache.addAll(paths.map(createPrecacheRequest));
}

async function handleActivate() {
  const obsoleteNames = (await caches.keys()).filter(
    (name) => name.startsWith(CACHE_NAME_PREFIX) && name !== CACHE_NAME,
  );
  await Promise.all(obsoleteNames.map((name) => caches.delete(name)));
  await worker.clients.claim();
  if (obsoleteNames.length) await reloadPlayerWindows();
}

/** Nobody attends a player window, and its old scripts may not understand the GM's new page. */
async function reloadPlayerWindows() {
  for (const client of await worker.clients.matchAll({ type: "window" })) {
    // Not awaited: the navigation's request waits for this activation to finish.
    if (new URL(client.url).searchParams.has("players")) client.navigate(client.url);
  }
}

/** @param {string} path */
async function cacheOnce(path) {
  const cache = await caches.open(CACHE_NAME);
  if (await cache.match(path, { ignoreVary: true })) return;
  // Offline, this fails. The next use tries again.
  await cache.add(createPrecacheRequest(path)).catch(() => {});
}

/** @param {Request} request */
async function handleFetch(request) {
  const url = request.url.replace(/[?#].*/, "");
  const catalogPath = catalogFiles.find((path) => url === scope + path);
  if (catalogPath) await cacheOnce(catalogPath);
  const response = await caches.match(url === scope ? "index.html" : url, {
    cacheName: CACHE_NAME,
    ignoreVary: true,
  });
  if (!response) return fetch(request);
  // Some servers redirect index.html to its directory, and a navigation rejects such a response.
  return response.redirected ? new Response(response.body, response) : response;
}

worker.addEventListener("install", (event) => event.waitUntil(handleInstall()));
worker.addEventListener("activate", (event) => event.waitUntil(handleActivate()));
worker.addEventListener("message", () => worker.skipWaiting());
worker.addEventListener("fetch", (event) => {
  if (event.request.method === "GET") event.respondWith(handleFetch(event.request));
});
