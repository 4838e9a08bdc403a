/** Copies the files that pdf.js loads by itself into the web app's assets. */

import { cp, readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { basename, dirname, join } from "node:path";

const installed = dirname(createRequire(import.meta.url).resolve("pdfjs-dist/package.json"));
const { version } = JSON.parse(await readFile(join(installed, "package.json"), "utf8"));

/** Named for the version, as assets are cached for good. */
export const PDFJS_FOLDER = `/assets/pdfjs-${version}`;
export const PDFJS_WORKER = `${PDFJS_FOLDER}/worker.js`;

/** Left out: the sandbox that runs a PDF's scripts, WebAssembly, and the Liberation fonts, which
 * are under the GPL and for which the system's fonts stand in. */
const UNWANTED = /quickjs|qcms|liberation|\.wasm$/i;

export async function copyPdfjs(output) {
  await cp(join(installed, "legacy/build/pdf.worker.min.mjs"), join(output, PDFJS_WORKER));
  for (const name of ["cmaps", "standard_fonts", "wasm", "LICENSE"]) {
    const filter = (file) => !UNWANTED.test(basename(file));
    await cp(join(installed, name), join(output, PDFJS_FOLDER, name), { recursive: true, filter });
  }
}
