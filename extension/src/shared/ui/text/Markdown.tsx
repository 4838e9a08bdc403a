import type { Token } from "markdown-it";
import { type ComponentChild, h } from "preact";
import { useMemo } from "preact/hooks";
import { splitMentions } from "../../model/mentions";
import { webUrl } from "../base/format";
import { Formula } from "./Formula";
import { lazyImport } from "./lazy-import";

const useParser = lazyImport(() => import("./markdown-parser"));
const NOBODY: string[] = [];

/** A note's text. It becomes elements directly and never HTML, so markup in it stays text. */
export function Markdown({ text, mentions = NOBODY }: { text: string; mentions?: string[] }) {
  const parser = useParser();
  const tokens = useMemo(() => parser?.parseMarkdown(text), [parser, text]);
  return (
    <div class="markdown">
      {tokens ? nest(tokens, mentions) : <p class="markdown-source">{text}</p>}
    </div>
  );
}

function nest(tokens: Token[], names: string[]): ComponentChild[] {
  const outer: { opener: Token; siblings: ComponentChild[] }[] = [];
  let children: ComponentChild[] = [];
  for (const token of tokens) {
    if (token.nesting === 1) {
      outer.push({ opener: token, siblings: children });
      children = [];
      continue;
    }
    const closed = token.nesting === -1 ? outer.pop() : undefined;
    const child = closed ? container(closed.opener, children) : leaf(token, names);
    children = closed?.siblings ?? children;
    children.push(child);
  }
  return children;
}

function container(opener: Token, children: ComponentChild[]): ComponentChild {
  if (opener.hidden) return children;
  if (opener.tag === "a") return link(opener.attrGet("href"), children);
  if (opener.tag === "ol") return <ol start={Number(opener.attrGet("start") ?? 1)}>{children}</ol>;
  // A note's headings are no part of the page's outline.
  if (opener.type === "heading_open") return <p class="markdown-heading">{children}</p>;
  return h(opener.tag, null, children);
}

function link(target: unknown, label: ComponentChild): ComponentChild {
  const href = webUrl(String(target));
  if (!href) return label;
  return (
    <a href={href} target="_blank" rel="noreferrer">
      {label}
    </a>
  );
}

function leaf(token: Token, names: string[]): ComponentChild {
  switch (token.type) {
    case "inline":
      return nest(token.children ?? [], names);
    case "maths":
    case "display_maths":
      return <Formula tex={token.content} display={token.type === "display_maths"} />;
    case "code_inline":
      return <code>{token.content}</code>;
    case "fence":
    case "code_block":
      return <pre>{token.content}</pre>;
    case "softbreak":
    case "hardbreak":
    case "hr":
      return h(token.tag, null);
    case "image":
      // Loading it would tell its host who reads the note, and when.
      return link(token.attrGet("src"), token.content || "image");
    default:
      return splitMentions(token.content, names).map((part, index) =>
        index % 2 ? <span class="mention">{part}</span> : part,
      );
  }
}
