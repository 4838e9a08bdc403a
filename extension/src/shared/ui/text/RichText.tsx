import { type ComponentChild, h } from "preact";
import { useMemo } from "preact/hooks";
import { Formula } from "./Formula";
import { Marked, type Marks } from "./Marked";
import { type Piece, parsePieces } from "./pieces";

interface Props {
  text: string;
  marks?: Marks;
  /** Off by default, since a title usually stands inside a link already. */
  links?: boolean;
}

/** A title, an abstract or a snippet, with its maths and emphasis. */
export function RichText({ text, marks = [], links = false }: Props) {
  const pieces = useMemo(() => parsePieces(text), [text]);
  return <span class="rich-text">{pieces.map((piece) => present(piece, marks, links))}</span>;
}

function present(piece: Piece, marks: Marks, links: boolean): ComponentChild {
  const styled = piece.styles.reduceRight<ComponentChild>(
    (inner, style) => h(style, null, inner),
    content(piece, marks),
  );
  if (!links || !piece.href) return styled;
  return (
    <a href={piece.href} target="_blank" rel="noreferrer">
      {styled}
    </a>
  );
}

function content({ kind, text, start, end }: Piece, marks: Marks): ComponentChild {
  if (kind === "text" && text.length === end - start) {
    return <Marked text={text} marks={marks} offset={start} />;
  }
  const whole = kind === "text" ? text : <Formula tex={text} display={kind === "display"} />;
  return marks.some(([from, to]) => from < end && to > start) ? <mark>{whole}</mark> : whole;
}
