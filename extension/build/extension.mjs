import { rmSync } from "node:fs";
import { join } from "node:path";
import { describe, enforce, measure } from "./extension/budgets.mjs";
import { bundle } from "./extension/bundle.mjs";
import { manifests } from "./extension/manifest.mjs";
import { DIST, ROOT, write, zip } from "./extension/output.mjs";

const DOWNLOADS = join(ROOT, "server/postil/web/built/downloads");

const withManifest = (files, manifest) => ({
  ...files,
  "manifest.json": Buffer.from(JSON.stringify(manifest, null, 2)),
});

const bundles = { chromium: await bundle("chromium"), firefox: await bundle("firefox") };
const { files, popupFiles } = bundles.chromium;
const sizes = measure(withManifest(files, manifests.chromium), popupFiles);
console.log(`Extension: ${sizes.map(describe).join("; ")}`);
enforce(sizes);

rmSync(DIST, { recursive: true, force: true });
for (const [browser, { files }] of Object.entries(bundles)) {
  const contents = withManifest(files, manifests[browser]);
  // The server adds server.json, with its address, as it hands the zip out.
  write(join(DOWNLOADS, `postil-${browser}.zip`), zip(contents));
  for (const [name, bytes] of Object.entries({ ...contents, "server.json": "{}" })) {
    write(join(DIST, browser, name), bytes);
  }
}
