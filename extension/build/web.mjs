/** Builds the web app into the server's package: hashed assets, index.html and sw.js. */

import { createHash } from "node:crypto";
import { copyFile, readFile, rm, writeFile } from "node:fs/promises";
import { join, relative, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { licences } from "./licences.mjs";
import { copyPdfjs, PDFJS_FOLDER, PDFJS_WORKER } from "./pdfjs.mjs";

const root = fileURLToPath(new URL("../..", import.meta.url));
const source = join(root, "extension/src/web");
const output = join(root, "server/postil/web/built/app");
const UNHASHED = ["icon.svg", "manifest.webmanifest"];
const common = {
  absWorkingDir: root,
  bundle: true,
  minify: true,
  target: ["chrome123", "firefox128", "safari17.5"],
  logLevel: "warning",
};

const addressOf = (file) => `/${relative(output, join(root, file)).replaceAll(sep, "/")}`;

async function buildAssets() {
  const { metafile } = await build({
    ...common,
    entryPoints: [join(source, "main.tsx")],
    outdir: join(output, "assets"),
    entryNames: "[name]-[hash]",
    format: "esm",
    splitting: true,
    metafile: true,
    loader: { ".woff2": "file", ".svg": "file" },
    define: { PDFJS_FOLDER: JSON.stringify(PDFJS_FOLDER) },
  });
  await writeFile(join(output, "licences.txt"), licences(root, [{ metafile }]));
  const files = Object.keys(metafile.outputs);
  const builtFrom = (name) =>
    files.find((file) => metafile.outputs[file].entryPoint?.endsWith(name));
  const script = builtFrom("main.tsx");
  return {
    script: addressOf(script),
    stylesheet: addressOf(metafile.outputs[script].cssBundle),
    reader: addressOf(builtFrom("reader/Reader.tsx")),
    all: files.map(addressOf),
  };
}

async function writePage({ script, stylesheet, reader, all }) {
  // Plain http has no service worker, so on-demand code is fetched while the server is there.
  // The reader is too large for that.
  const preloads = all
    .filter((address) => address.endsWith(".js") && address !== script && address !== reader)
    .map((address) => `<link rel="modulepreload" fetchpriority="low" href="${address}">`);
  const tags = [
    `<link rel="stylesheet" href="${stylesheet}">`,
    `<script type="module" src="${script}"></script>`,
    ...preloads,
  ];
  const template = await readFile(join(source, "static/index.html"), "utf8");
  await writeFile(join(output, "index.html"), template.replace("<!-- assets -->", tags.join("\n")));
}

async function buildServiceWorker({ script, all }) {
  const digests = {};
  for (const address of [...all, PDFJS_WORKER, ...UNHASHED.map((name) => `/${name}`)]) {
    const content = await readFile(join(output, address));
    digests[address] = `sha256-${createHash("sha256").update(content).digest("base64")}`;
  }
  const id = createHash("sha256").update(JSON.stringify(digests)).digest("hex").slice(0, 12);
  await build({
    ...common,
    entryPoints: [join(source, "service-worker.ts")],
    outfile: join(output, "sw.js"),
    define: { BUILD: JSON.stringify({ id, script, digests }) },
  });
}

await rm(output, { recursive: true, force: true });
const assets = await buildAssets();
for (const name of UNHASHED) await copyFile(join(source, "static", name), join(output, name));
await copyPdfjs(output);
await writePage(assets);
await buildServiceWorker(assets);
