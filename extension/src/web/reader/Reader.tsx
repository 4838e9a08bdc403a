/** The part of the reader that loads on demand. It puts the pages on the screen, and then the
 * tools, so that nothing delays the first page. */

import type { PDFDocumentProxy } from "pdfjs-dist";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { FileView } from "../../shared/model/client";
import type { Paper } from "../../shared/model/rows";
import { classes } from "../../shared/ui/base";
import { paperLabel } from "../../shared/ui/paper/label";
import type { OfflineCopies } from "../files/offline-copies";
import { useTitle } from "../Page";
import { PdfView, type ReadingPlace } from "./pdf-view";
import { darkPages, firstPanel } from "./settings";
import { Tools } from "./Tools";
import { linkedPage } from "./usePlace";

export { openPdf } from "./pdfjs";

interface Props {
  pdf: PDFDocumentProxy;
  /** The bytes, or the address that they are being read from. */
  content: Blob | string;
  file: FileView & { sha256: string };
  paper: Paper;
  accountId: string;
  copies: OfflineCopies;
  /** Where the person stopped reading, on any device. */
  stored: ReadingPlace | null;
}

export function Reader({ pdf, content, copies, ...props }: Props) {
  const container = useRef<HTMLDivElement>(null);
  const [view, setView] = useState<PdfView>();
  const [panel, setPanel] = useState(firstPanel);
  useTitle(paperLabel(props.paper));

  useLayoutEffect(() => {
    const page = linkedPage();
    const start = (!page && props.stored) || { page: page ?? 1, down: 0 };
    const opened = new PdfView(pdf, container.current as HTMLDivElement, start);
    setView(opened);
    opened.container.focus();
    return () => {
      opened.close();
      void pdf.loadingTask.destroy();
    };
  }, []);

  const drawn = view?.drawn.value;
  useEffect(() => {
    const fetched = async () => new Blob([(await pdf.getData()) as BlobPart]);
    const keep = async () =>
      copies.keep(props.file.sha256, content instanceof Blob ? content : await fetched());
    if (drawn) keep().catch(console.warn);
  }, [drawn]);

  return (
    <div class={classes("reader", panel && "with-panel", darkPages.value && "dark-pages")}>
      <div class="reader-stage">
        {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard scrolls it */}
        <div ref={container} class="reader-pages" role="document" aria-label="Pages" tabIndex={0}>
          <div class="pdfViewer" />
        </div>
      </div>
      {view && drawn && <Tools {...props} view={view} panel={panel} onPanel={setPanel} />}
    </div>
  );
}
