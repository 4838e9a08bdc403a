import type { PDFDocumentProxy } from "pdfjs-dist";
import type { FileView, NoteView } from "../../shared/model/client";
import type { Paper } from "../../shared/model/rows";
import { Notice } from "../../shared/ui/base";
import { NotePictures } from "../../shared/ui/notes/NoteCard";
import type { Focus } from "../../shared/ui/notes/NoteThread";
import { PaperNotes } from "../../shared/ui/notes/PaperNotes";
import { PaperActions } from "../../shared/ui/paper/PaperActions";
import { PaperQuestion } from "../files/FileStatus";
import { useMarkReadWhenVisible } from "../news/NewsProvider";
import { AreaPicture } from "./AreaPicture";
import { inReadingOrder, isArea, type NotePlacement } from "./usePlacements";

interface Props {
  pdf: PDFDocumentProxy;
  file: FileView;
  paper: Paper;
  placements: Map<string, NotePlacement>;
  focus: Focus | null;
  composeSignal: number;
  teamId?: string;
  /** It stays mounted, so that an open editor outlasts a look at the outline. */
  hidden: boolean;
  reveal(noteId: string): void;
}

export function NotesPanel({ pdf, file, paper, placements, hidden, reveal, ...props }: Props) {
  const unreadIds = useMarkReadWhenVisible(paper.id);
  function pictureOf(note: NoteView) {
    const rect = isArea(note) && placements.get(note.id)?.rects[0];
    return rect && <AreaPicture pdf={pdf} rect={rect} />;
  }
  return (
    <aside class="reader-panel" aria-label="Notes" hidden={hidden}>
      <PaperQuestion file={file} />
      <PaperActions paper={paper} compact />
      {file.has_text === false && (
        <Notice>
          This PDF is a scan with no text, so it has no search, and takes only area highlights.
        </Notice>
      )}
      <NotePictures.Provider value={pictureOf}>
        <PaperNotes
          paper={paper}
          folded
          focus={props.focus}
          unreadIds={unreadIds}
          composeSignal={props.composeSignal}
          defaultSpaceId={props.teamId}
          page={{
            painted: inReadingOrder(placements),
            missing: [...placements].flatMap(([id, { rects }]) => (rects.length ? [] : [id])),
            missingLabel: "Not in this version",
            reveal,
          }}
        />
      </NotePictures.Provider>
    </aside>
  );
}
