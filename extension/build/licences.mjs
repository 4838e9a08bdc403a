/** The licences of the bundled libraries ask that their notices go with every copy. */

import { readdirSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { ROOT } from "./extension/output.mjs";

const PACKAGE = /^(.*node_modules\/((?:@[^/]+\/)?[^/]+))\//;

function licenceIn(folder) {
  const name = readdirSync(folder).find((one) => /^licen[cs]e/i.test(one));
  if (!name) throw new Error(`${folder} has no licence file to put in the package.`);
  return readFileSync(join(folder, name), "utf8").trim();
}

/** Postil's licence, and that of each package in these esbuild results. */
export function licences(workingFolder, results) {
  const folders = new Map();
  for (const input of results.flatMap(({ metafile }) => Object.keys(metafile.inputs)).sort()) {
    const [, folder, name] = PACKAGE.exec(input) ?? [];
    if (name) folders.set(name, resolve(workingFolder, folder));
  }
  const parts = [["Postil", ROOT], ...folders];
  return parts.map(([name, folder]) => `== ${name} ==\n\n${licenceIn(folder)}\n`).join("\n");
}
