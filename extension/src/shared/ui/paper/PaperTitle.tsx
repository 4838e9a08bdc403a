import "./paper.css";
import type { Paper } from "../../model/rows";
import type { Marks } from "../text/Marked";
import { RichText } from "../text/RichText";
import { openingWords } from "./label";

interface Props {
  paper: Pick<Paper, "title" | "abstract">;
  marks?: Marks;
}

export function PaperTitle({ paper, marks }: Props) {
  if (paper.title) return <RichText text={paper.title} marks={marks} />;
  return (
    <span class="paper-untitled">
      <RichText text={openingWords(paper.abstract)} />
    </span>
  );
}
