/** Writes what the Chrome and Firefox stores ask for, from the built extension. */

import { readdirSync, readFileSync, statSync } from "node:fs";
import { join, sep } from "node:path";
import { manifests, REASONS } from "./extension/manifest.mjs";
import { DIST, ROOT, write, zip } from "./extension/output.mjs";

const SOURCE_FOLDERS = ["extension/build", "extension/icons", "extension/src"];
const SOURCE_FILES = ["LICENSE", ".npmrc", "package.json", "package-lock.json", "tsconfig.json"];

const folder = process.argv[2] ?? join(DIST, "stores");
const { key: _, ...keyless } = manifests.chromium;
const { version } = keyless;

const read = (...path) => readFileSync(join(...path));

/** The files of a folder, by their path within `base`. */
function filesIn(base, within = "") {
  const paths = readdirSync(join(base, within), { recursive: true })
    .map((path) => join(within, path))
    .filter((path) => statSync(join(base, path)).isFile())
    .sort();
  return Object.fromEntries(paths.map((path) => [path.replaceAll(sep, "/"), read(base, path)]));
}

function permissionsPage() {
  const rows = [...keyless.permissions, "host_permissions", "optional_host_permissions"].map(
    (name) => {
      if (!REASONS[name]) throw new Error(`Give the reason for ${name} in manifest.mjs.`);
      return `| \`${name}\` | ${REASONS[name]} |\n`;
    },
  );
  return `# Permissions\n\n| Permission | Reason |\n| --- | --- |\n${rows.join("")}`;
}

const outputs = {
  // The Chrome Web Store refuses a manifest with a key, and pins the id itself.
  [`postil-${version}-chrome.zip`]: zip({
    ...filesIn(join(DIST, "chromium")),
    "manifest.json": Buffer.from(JSON.stringify(keyless, null, 2)),
  }),
  [`postil-${version}-firefox.zip`]: zip(filesIn(join(DIST, "firefox"))),
  [`postil-${version}-source.zip`]: zip({
    ...Object.assign({}, ...SOURCE_FOLDERS.map((one) => filesIn(ROOT, one))),
    ...Object.fromEntries(SOURCE_FILES.map((name) => [name, read(ROOT, name)])),
    "README.md": read(ROOT, "extension/store/reviewers.md"),
  }),
  "permissions.md": permissionsPage(),
  "icon-128.png": read(ROOT, "extension/icons/128.png"),
  ...filesIn(join(ROOT, "extension/store")),
};
for (const [name, contents] of Object.entries(outputs)) write(join(folder, name), contents);
console.log(`For the stores, in ${folder}: ${Object.keys(outputs).join(", ")}`);
