/** pdf.js in its build for older browsers. The viewer expects the library to be loaded first. */

import { getDocument, type PDFDocumentProxy, PDFWorker } from "pdfjs-dist/legacy/build/pdf.mjs";
import { pdfjsAddress } from "./loading";

export {
  AnnotationEditorType,
  AnnotationMode,
  TouchManager,
} from "pdfjs-dist/legacy/build/pdf.mjs";
export {
  EventBus,
  LinkTarget,
  PDFLinkService,
  PDFViewer,
} from "pdfjs-dist/legacy/web/pdf_viewer.mjs";

/** A PDF's scripts never run: pdf.js needs its sandbox for that, which the app does not ship. */
export async function openPdf(port: Worker, content: Blob | string): Promise<PDFDocumentProxy> {
  const source =
    typeof content === "string"
      ? { url: content, httpHeaders: { "X-Postil-Client": "web" }, rangeChunkSize: 2 ** 20 }
      : { data: await content.arrayBuffer() };
  return getDocument({
    ...source,
    worker: PDFWorker.create({ port }),
    cMapUrl: pdfjsAddress("cmaps/"),
    standardFontDataUrl: pdfjsAddress("standard_fonts/"),
    wasmUrl: pdfjsAddress("wasm/"),
    // The content security policy allows no WebAssembly, so images are decoded by plain scripts.
    useWasm: false,
  }).promise;
}
