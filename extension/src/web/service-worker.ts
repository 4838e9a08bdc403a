/** Keeps the app's own files, so that it opens with the server out of reach. Data never passes
 * through here: the store has it. */

export {};

declare const BUILD: { id: string; script: string; digests: Record<string, string> };

/** The DOM and worker type libraries cannot be loaded together. */
interface WorkerEvent {
  request: Request;
  waitUntil(work: Promise<unknown>): void;
  respondWith(response: Promise<Response>): void;
}
declare const self: {
  addEventListener(type: string, listener: (event: WorkerEvent) => void): void;
  skipWaiting(): Promise<void>;
  clients: { claim(): Promise<void> };
};

const PREFIX = "postil-app-";
const CACHE = PREFIX + BUILD.id;
const PAGE = "/";
const PATIENCE_MS = 2500;

/** Fails, and is tried again on a later visit, if a captive portal answers for the server. */
async function install(): Promise<void> {
  const page = await fetch(PAGE, { cache: "no-cache" });
  if (!(await page.clone().text()).includes(BUILD.script)) throw new Error("Not this build.");
  const files = Object.entries(BUILD.digests);
  const cache = await caches.open(CACHE);
  await cache.addAll(files.map(([address, integrity]) => new Request(address, { integrity })));
  await cache.put(PAGE, page);
  await self.skipWaiting();
}

/** The build before this one stays, as a tab that is still open may ask for its files. */
async function activate(): Promise<void> {
  const older = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(older.slice(0, -1).map((name) => caches.delete(name)));
  await self.clients.claim();
}

/** The server's page comes first, so that an upgrade shows on the next load. */
async function openPage(request: Request): Promise<Response> {
  const fresh = fetch(request);
  const kept = await caches.match(PAGE, { cacheName: CACHE, ignoreVary: true });
  if (!kept) return fresh;
  const late = new Promise<null>((resolve) => setTimeout(resolve, PATIENCE_MS, null));
  const response = await Promise.race([fresh.catch(() => null), late]);
  return response && response.status < 500 ? response : kept;
}

/** pdf.js has hundreds of fonts, character maps and decoders. Each is kept once a PDF needs it. */
async function openFile(request: Request): Promise<Response> {
  const kept = await caches.match(request, { ignoreVary: true });
  if (kept) return kept;
  const response = await fetch(request);
  const isPortal = response.headers.get("Content-Type")?.startsWith("text/html");
  if (request.url.includes("/assets/pdfjs-") && response.ok && !isPortal) {
    await (await caches.open(CACHE)).put(request, response.clone()).catch(console.warn);
  }
  return response;
}

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(activate()));
self.addEventListener("fetch", (event) => {
  const { request } = event;
  const { origin, pathname } = new URL(request.url);
  if (origin !== location.origin || request.method !== "GET") return;
  if (pathname.startsWith("/assets/") || pathname in BUILD.digests) {
    event.respondWith(openFile(request));
  } else if (request.mode === "navigate" && !/^\/(api|downloads)\//.test(pathname)) {
    event.respondWith(openPage(request));
  }
});
