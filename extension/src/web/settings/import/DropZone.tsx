import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Button, classes, Icon } from "../../../shared/ui/base";
import { isPdf, uploadPdfs } from "../../files/uploads";

/** Takes files dropped anywhere in the window: after a near miss the browser would open them. */
export function DropZone({ onFiles }: { onFiles(files: File[]): void }) {
  const input = useRef<HTMLInputElement>(null);
  const [hovering, setHovering] = useState(false);

  useLayoutEffect(() => {
    function follow(event: DragEvent) {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      // A list's page, beneath this one, would start a second import of the same file.
      event.stopPropagation();
      setHovering(event.type === "dragover");
      // The app as a whole takes dropped PDFs.
      if (event.type === "drop")
        onFiles([...event.dataTransfer.files].filter((file) => !isPdf(file)));
    }
    const listening = new AbortController();
    for (const type of ["dragover", "dragleave", "drop"] as const) {
      addEventListener(type, follow, { capture: true, signal: listening.signal });
    }
    return () => listening.abort();
  }, [onFiles]);

  return (
    <div class={classes("drop-zone", hovering && "hovering")}>
      <Icon name="upload" size={28} />
      <p class="serif drop-title">Drop a file here</p>
      <p class="muted small">
        BibTeX, RIS, CSL-JSON, a Zotero RDF export, a spreadsheet, a list of links, plain abstracts,
        Hypothesis annotations or a Postil export. You see a preview first.
      </p>
      <Button onClick={() => input.current?.click()}>Choose a file</Button>
      <input
        ref={input}
        type="file"
        multiple
        hidden
        onChange={({ currentTarget }) => {
          const files = [...(currentTarget.files ?? [])];
          uploadPdfs(files.filter(isPdf));
          onFiles(files.filter((file) => !isPdf(file)));
          // Choosing the same file again must count as a change.
          currentTarget.value = "";
        }}
      />
    </div>
  );
}
