import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { zipSync } from "fflate";
import { describe, enforce, measure } from "./extension/budgets.mjs";
import { bundle } from "./extension/bundle.mjs";
import { manifests } from "./extension/manifest.mjs";

const DIST = fileURLToPath(new URL("../dist", import.meta.url));
const DOWNLOADS = fileURLToPath(
  new URL("../../server/postil/web/built/downloads", import.meta.url),
);

function write(path, contents) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, contents);
}

const { files, popupFiles } = await bundle();
const withManifest = (manifest) => ({
  ...files,
  "manifest.json": Buffer.from(JSON.stringify(manifest, null, 2)),
});
// A fixed date makes the same source give the same zip, which store reviewers check.
const zip = (contents) => zipSync(contents, { level: 9, mtime: new Date(2025, 0, 1) });

const sizes = measure(withManifest(manifests.chromium), popupFiles);
console.log(`Extension: ${sizes.map(describe).join("; ")}`);
enforce(sizes);

rmSync(DIST, { recursive: true, force: true });
for (const browser of ["chromium", "firefox"]) {
  const contents = withManifest(manifests[browser]);
  for (const [name, bytes] of Object.entries(contents)) write(join(DIST, browser, name), bytes);
  write(join(DOWNLOADS, `postil-${browser}.zip`), zip(contents));
}
write(join(DIST, "postil-chrome-web-store.zip"), zip(withManifest(manifests.chromiumStore)));
