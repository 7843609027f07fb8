// Caches the site for offline use. The build prepends a constant `BUILD`, which holds the site's
// version and its list of files.

const PREFIX = `fivefold ${self.registration.scope} `;
const SITE = PREFIX + BUILD.version;
// The page itself fills this cache, with only the weights that it has needed. Weights that a new
// build still uses stay cached.
const WEIGHTS = "fivefold weights";

self.addEventListener("install", (event) => {
  const files = ["./", ...BUILD.files.filter((name) => !name.endsWith(".weights"))];
  event.waitUntil(caches.open(SITE).then((cache) => cache.addAll(files)));
});

self.addEventListener("activate", (event) => event.waitUntil(dropOlderBuilds()));

self.addEventListener("fetch", (event) => {
  const wanted = event.request.mode === "navigate" ? "./" : event.request;
  const kept = caches.match(wanted, { cacheName: SITE, ignoreVary: true });
  event.respondWith(kept.then((response) => response ?? fetch(event.request)));
});

async function dropOlderBuilds() {
  const older = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== SITE);
  await Promise.all(older.map((name) => caches.delete(name)));
  const weights = await caches.open(WEIGHTS);
  for (const { url } of await weights.keys()) {
    const isOurs = url.startsWith(self.registration.scope);
    if (isOurs && !BUILD.files.some((name) => url.endsWith(name))) await weights.delete(url);
  }
  await self.clients.claim();
}
