// A model writes the plans, so they are drawn as text nodes: nothing runs, nothing loads, and nothing is left out.
import type { SyntaxNode } from "@lezer/common";
import { parser, Strikethrough, Table } from "@lezer/markdown";
import type { ComponentChildren } from "preact";
import { filled } from "./mount";
import { visible } from "./visible-text";

type Tag = "p" | "blockquote" | "ul" | "li" | "em" | "strong" | "s" | "code" | "table" | "tr";
const TAGS: Partial<Record<string, Tag>> = {
  Paragraph: "p",
  Blockquote: "blockquote",
  BulletList: "ul",
  ListItem: "li",
  Emphasis: "em",
  StrongEmphasis: "strong",
  Strikethrough: "s",
  InlineCode: "code",
  Table: "table",
  TableHeader: "tr",
  TableRow: "tr",
};
/** The signs that formatting stands for. Those of links and images stay, so that an address is always seen. */
const SIGNS = /^(?:(?:Header|Quote|List|Emphasis|Strikethrough|Code)Mark|TableDelimiter)$/;
const COMMENTS = /(%%[^]*?%%|<!--[^]*?-->)/;

/** What is nested deeper is shown as it is written. */
const MOST_DEPTH = 30;

export function markdown(source: string): ComponentChildren {
  return childrenOf(parse(source), source);
}

/** One line, such as a title, whose opening signs are not a list or a heading. */
export function inlineMarkdown(line: string): ComponentChildren {
  const only = parse(line).firstChild;
  return only?.name === "Paragraph" && !only.nextSibling ? childrenOf(only, line) : prose(line);
}

/** The same line for a place that takes no formatting, such as a notification. */
export function plainLine(line: string): string {
  return filled(createDiv(), inlineMarkdown(line)).textContent;
}

function depthOf({ parent }: SyntaxNode): number {
  return parent ? depthOf(parent) + 1 : 0;
}

function parse(source: string): SyntaxNode {
  return parser.configure([Table, Strikethrough]).parse(source).topNode;
}

function childrenOf(node: SyntaxNode, source: string): ComponentChildren {
  const between = node.name === "InlineCode" ? visible : prose;
  const parts: ComponentChildren[] = [];
  let at = node.from;
  for (let child = node.firstChild; child; child = child.nextSibling) {
    parts.push(between(source.slice(at, child.from)), contentOf(child, source));
    at = child.to;
  }
  return [...parts, between(source.slice(at, node.to))];
}

function contentOf(node: SyntaxNode, source: string): ComponentChildren {
  const { name } = node;
  const text = source.slice(node.from, node.to);
  if (SIGNS.test(name)) return null;
  if (depthOf(node) > MOST_DEPTH) return prose(text);
  if (name === "FencedCode" || name === "CodeBlock") return codeBlock(node, source);
  if (name === "HorizontalRule") return <hr />;
  if (name === "Escape") return visible(text.slice(1));
  if (name === "URL") return <span class="pace-address">{visible(text)}</span>;
  if (/^(?:HTML|Comment|ProcessingInstruction)Block$|^LinkReference$/.test(name)) {
    return <p class="pace-source">{prose(text)}</p>;
  }
  const children = childrenOf(node, source);
  if (name === "OrderedList") return <ol start={parseInt(text, 10)}>{children}</ol>;
  if (name === "TableCell") return cells(node, children);
  const Tag = /Heading[1-6]$/.test(name) ? (/[1-4]$/.test(name) ? "h3" : "h4") : TAGS[name];
  return Tag ? <Tag>{children}</Tag> : children;
}

/** With the empty ones before it, which have no node and would shift the rest of the row. */
function cells(cell: SyntaxNode, children: ComponentChildren): ComponentChildren {
  const Cell = cell.parent?.name === "TableHeader" ? "th" : "td";
  const row = [<Cell>{children}</Cell>];
  for (let bar = cell.prevSibling?.prevSibling; bar?.name === "TableDelimiter"; bar = bar.prevSibling)
    row.unshift(<Cell />);
  return row;
}

function codeBlock(node: SyntaxNode, source: string): ComponentChildren {
  const textOf = (name: string): string =>
    node
      .getChildren(name)
      .map(({ from, to }) => source.slice(from, to))
      .join("");
  return (
    <pre>
      {textOf("CodeInfo") && <div class="pace-language">{visible(textOf("CodeInfo"))}</div>}
      <code>{visible(textOf("CodeText"))}</code>
    </pre>
  );
}

function prose(text: string): ComponentChildren {
  if (text === "") return null;
  return text
    .split(COMMENTS)
    .map((piece, index) => (index % 2 === 0 ? visible(piece) : <span class="pace-source">{visible(piece)}</span>));
}
