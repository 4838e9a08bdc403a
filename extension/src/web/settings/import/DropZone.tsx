import { useRef, useState } from "preact/hooks";
import { Button, classes, Icon } from "../../../ui/base";

export function DropZone({ onFiles }: { onFiles(files: File[]): void }) {
  const input = useRef<HTMLInputElement>(null);
  const [hovering, setHovering] = useState(false);

  function hover(event: DragEvent) {
    event.preventDefault();
    setHovering(true);
  }

  function drop(event: DragEvent) {
    event.preventDefault();
    // The shell would otherwise start a second import of the same file.
    event.stopPropagation();
    setHovering(false);
    onFiles([...(event.dataTransfer?.files ?? [])]);
  }

  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: the button inside does the same job
    <div
      class={classes("drop-zone", hovering && "hovering")}
      onDragOver={hover}
      onDragLeave={() => setHovering(false)}
      onDrop={drop}
    >
      <Icon name="upload" size={28} />
      <p class="serif drop-title">Drop a file here</p>
      <p class="muted small">
        BibTeX, RIS, CSL-JSON, a spreadsheet, a list of links, plain abstracts, Hypothesis
        annotations or a Postil export. You see a preview first.
      </p>
      <Button onClick={() => input.current?.click()}>Choose a file</Button>
      <input
        ref={input}
        type="file"
        multiple
        hidden
        onChange={({ currentTarget }) => {
          onFiles([...(currentTarget.files ?? [])]);
          // Choosing the same file again must count as a change.
          currentTarget.value = "";
        }}
      />
    </div>
  );
}
