// The service worker. The build puts `site` in front of it. A new version takes over once the old one's tabs are closed.
/* global site, self, caches, fetch, Request, URL */

// Copies of the site in other folders of the host have caches of their own.
const family = `minflip ${self.registration.scope} `;
const name = family + site.version;

async function store() {
  const cache = await caches.open(name);
  // Only the assets have their content's hash in their names.
  const request = (file) => new Request(file, { cache: file.startsWith("assets/") ? "default" : "no-cache" });
  await cache.addAll(site.files.map(request));
}

async function takeOver() {
  for (const old of await caches.keys()) if (old.startsWith(family) && old !== name) await caches.delete(old);
  await self.clients.claim();
}

async function respond(request) {
  const url = new URL(request.url);
  if (url.origin + url.pathname === self.registration.scope) url.pathname += "index.html";
  const stored = await caches.match(url, { cacheName: name, ignoreSearch: true, ignoreVary: true });
  if (!stored) return fetch(request);
  // Some hosts redirect index.html to its folder, and a browser will not open a page from a redirected response.
  return stored.redirected ? new self.Response(stored.body, stored) : stored;
}

// A picture that another app shares comes as a form. It goes no further than a cache, from which the page takes it.
async function receive(request) {
  const picture = (await request.formData()).get("picture");
  if (picture) await (await caches.open("minflip-shared")).put("shared", new self.Response(picture));
  return self.Response.redirect(`${self.registration.scope}#view=picture`, 303);
}

self.addEventListener("install", (event) => event.waitUntil(store()));
self.addEventListener("activate", (event) => event.waitUntil(takeOver()));
self.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method === "GET") event.respondWith(respond(request));
  else if (request.url === `${self.registration.scope}shared`) event.respondWith(receive(request));
});
