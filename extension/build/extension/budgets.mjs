import { gzipSync } from "node:zlib";

const total = (buffers) => buffers.reduce((sum, buffer) => sum + buffer.length, 0);

/** The extension's sizes in kB, each with its limit. */
export function measure(files, popupFiles) {
  const popup = popupFiles.map((name) => gzipSync(files[name]));
  const onDemand = Object.keys(files).flatMap((name) =>
    name.startsWith("on-demand/") ? [files[name]] : [],
  );
  return [
    { name: "content script, minified", size: files["content.js"].length / 1000, limit: 30 },
    { name: "loaded into a page on demand", size: total(onDemand) / 1000, limit: 50 },
    { name: "popup's first load, gzipped", size: total(popup) / 1000, limit: 60 },
    { name: "package, unpacked", size: total(Object.values(files)) / 1000, limit: 700 },
  ];
}

export const describe = ({ name, size, limit }) => `${name}: ${size.toFixed(1)} of ${limit} kB`;

export function enforce(sizes) {
  const over = sizes.filter(({ size, limit }) => size > limit);
  if (over.length) throw new Error(`The extension is too large. ${over.map(describe).join("; ")}`);
}
