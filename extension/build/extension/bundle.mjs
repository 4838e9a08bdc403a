import { readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";
import { build, transform } from "esbuild";
import { licences } from "../licences.mjs";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const PAGES = {
  popup: "Postil",
  panel: "Postil",
  card: "Postil",
  read: "Read in Postil",
  options: "Postil settings",
};
const ON_DEMAND = ["controls", "highlighter", "references"];

const COMMON = {
  absWorkingDir: ROOT,
  outdir: ".",
  write: false,
  metafile: true,
  // A chunk's name depends on its sources' paths, and store reviewers compare the names.
  preserveSymlinks: true,
  bundle: true,
  minify: true,
  charset: "utf8",
  target: ["chrome128", "firefox142"],
  logLevel: "warning",
};

/** Temml's own minified script is a fifth smaller than esbuild can make its module. */
const slimTemml = {
  name: "slim-temml",
  setup(builder) {
    builder.onLoad({ filter: /temml\.mjs$/ }, ({ path }) => ({
      contents: `${readFileSync(path.replace(/mjs$/, "min.js"), "utf8")};export default temml;`,
    }));
  },
};

function html(page, title) {
  return `<!doctype html>
<html lang="en" class="${page}-page">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title}</title>
<link rel="icon" href="icons/32.png">
<link rel="stylesheet" href="pages.css">
<script type="module" src="${page}.js"></script>
<body></body>
</html>
`;
}

/** For styles that a script adds to a shadow root. The text loader alone would not minify them. */
const cssAsText = {
  name: "css-as-text",
  setup(builder) {
    builder.onLoad({ filter: /\.css$/ }, async ({ path }) => {
      const { code } = await transform(readFileSync(path, "utf8"), { loader: "css", minify: true });
      return { contents: code, loader: "text" };
    });
  },
};

/** The script and all that it imports before it runs. */
function eagerImports(outputs, name) {
  const eager = outputs[name].imports.filter(({ kind }) => kind === "import-statement");
  return [name, ...eager.flatMap(({ path }) => eagerImports(outputs, path))];
}

/** Everything in a package but its manifest, by path, and the files of the popup's first load. */
export async function bundle(browser) {
  const common = { ...COMMON, define: { IS_FIREFOX: String(browser === "firefox") } };
  const pageEntries = Object.keys(PAGES).map((page) => [page, `src/extension/${page}/index.tsx`]);
  const forPages = {
    ...common,
    format: "esm",
    loader: { ".woff2": "file" },
    alias: { entities: "./src/shared/ui/text/entities.ts" },
    plugins: [slimTemml],
  };
  const [scripts, onDemand, pages, styles] = await Promise.all([
    build({
      ...common,
      entryPoints: {
        background: "src/extension/background/index.ts",
        content: "src/extension/content/index.ts",
      },
      format: "iife",
      plugins: [cssAsText],
    }),
    // The content script imports each when it is first needed.
    build({
      ...common,
      entryPoints: Object.fromEntries(
        ON_DEMAND.map((name) => [name, `src/extension/content/${name}/index.ts`]),
      ),
      format: "esm",
      splitting: true,
      plugins: [cssAsText],
    }),
    build({
      ...forPages,
      entryPoints: Object.fromEntries(pageEntries),
      splitting: true,
    }),
    // One sheet for all pages: esbuild would repeat the shared rules in a sheet for each.
    build({
      ...forPages,
      stdin: {
        contents: pageEntries.map(([, entry]) => `import "./${entry}";`).join(""),
        resolveDir: ROOT,
      },
      entryNames: "pages",
    }),
  ]);

  const isScript = ({ path }) => path.endsWith(".js");
  const files = {};
  for (const { path, contents } of [
    ...scripts.outputFiles,
    ...pages.outputFiles.filter(isScript),
    ...styles.outputFiles.filter((file) => !isScript(file)),
  ]) {
    files[basename(path)] = contents;
  }
  for (const { path, contents } of onDemand.outputFiles) {
    files[`on-demand/${basename(path)}`] = contents;
  }
  for (const [page, title] of Object.entries(PAGES)) {
    files[`${page}.html`] = Buffer.from(html(page, title));
  }
  for (const icon of readdirSync(join(ROOT, "icons")).filter((name) => name.endsWith(".png"))) {
    files[`icons/${icon}`] = readFileSync(join(ROOT, "icons", icon));
  }
  files["licences.txt"] = Buffer.from(licences(ROOT, [scripts, onDemand, pages]));
  const popupScripts = new Set(eagerImports(pages.metafile.outputs, "popup.js"));
  return { files, popupFiles: ["popup.html", "pages.css", ...popupScripts] };
}
