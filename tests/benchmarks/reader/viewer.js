// pdf.js's own viewer, with its own style sheet, its defaults and nothing around it.

import "pdfjs-dist/legacy/web/pdf_viewer.css";
import { GlobalWorkerOptions, getDocument } from "pdfjs-dist/legacy/build/pdf.mjs";
import { EventBus, PDFLinkService, PDFViewer } from "pdfjs-dist/legacy/web/pdf_viewer.mjs";

GlobalWorkerOptions.workerSrc = `${PDFJS_FOLDER}/worker.js`;
const eventBus = new EventBus();
const linkService = new PDFLinkService({ eventBus });
const container = document.querySelector(".reader-pages");
const viewer = new PDFViewer({ container, eventBus, linkService });
linkService.setViewer(viewer);
eventBus.on("pagesinit", () => {
  viewer.currentScaleValue = "auto";
});
const pdf = await getDocument({
  url: new URLSearchParams(location.search).get("file"),
  cMapUrl: `${PDFJS_FOLDER}/cmaps/`,
  standardFontDataUrl: `${PDFJS_FOLDER}/standard_fonts/`,
}).promise;
viewer.setDocument(pdf);
linkService.setDocument(pdf);
