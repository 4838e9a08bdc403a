import { useEffect, useState } from "preact/hooks";
import { toast } from "../../shared/ui/base";
import { isPdf } from "../files/uploads";
import { isTyping } from "../shortcuts";
import type { Addition } from "./AddPapersDialog";

/** Takes text pasted and files dropped anywhere on the page. Says whether a file hovers over it. */
export function useDropAndPaste(receive: ((addition: Addition) => void) | null): boolean {
  const [hovering, setHovering] = useState(false);
  useEffect(() => {
    if (!receive) return;
    const listening = new AbortController();
    const { signal } = listening;

    function hover(event: DragEvent) {
      if (isTyping(event) || !event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      setHovering(true);
    }
    function take(event: Event, data: DataTransfer | null) {
      setHovering(false);
      // The app as a whole takes dropped PDFs.
      if (event.type === "drop" && [...(data?.files ?? [])].some(isPdf)) return;
      const text = data?.getData("text/plain");
      // Spreadsheets and word processors put a picture of the copied text beside it.
      const isPicture = text && data?.files[0]?.type.startsWith("image/");
      const file = isPicture ? undefined : data?.files[0];
      if (isTyping(event) || !(file || text)) return;
      event.preventDefault();
      if (file && data && data.files.length > 1)
        toast(`Only ${file.name} was taken. Drop one file at a time.`);
      receive?.(file ? { file } : { text: text as string });
    }

    addEventListener("dragover", hover, { signal });
    addEventListener("dragleave", (event) => event.relatedTarget || setHovering(false), { signal });
    // On the document, so that it comes before the app's refusal of files that no view took.
    document.addEventListener("drop", (event) => take(event, event.dataTransfer), { signal });
    addEventListener("paste", (event) => take(event, event.clipboardData), { signal });
    return () => listening.abort();
  }, [receive]);
  return hovering;
}
