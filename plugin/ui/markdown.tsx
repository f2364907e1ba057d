// A model writes the plans, so they are drawn as text nodes: nothing runs, nothing loads, and nothing is left out.
import type { SyntaxNode } from "@lezer/common";
import { parser, Strikethrough, Table } from "@lezer/markdown";
import { drawText } from "./visible-text";

const TAGS: Partial<Record<string, keyof HTMLElementTagNameMap>> = {
  Paragraph: "p",
  Blockquote: "blockquote",
  BulletList: "ul",
  OrderedList: "ol",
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

export function drawMarkdown(parent: HTMLElement, markdown: string): void {
  drawChildren(parent.createDiv({ cls: "pace-markdown" }), parse(markdown), markdown);
}

/** One line, such as a title, whose opening signs are not a list or a heading. */
export function drawInline(parent: HTMLElement, line: string): void {
  const only = parse(line).firstChild;
  if (only?.name === "Paragraph" && !only.nextSibling) drawChildren(parent, only, line);
  else drawProse(parent, line);
}

/** The same line for a place that takes no formatting, such as a notification. */
export function plainLine(line: string): string {
  const element = createDiv();
  drawInline(element, line);
  return element.textContent;
}

function depthOf({ parent }: SyntaxNode): number {
  return parent ? depthOf(parent) + 1 : 0;
}

function parse(markdown: string): SyntaxNode {
  return parser.configure([Table, Strikethrough]).parse(markdown).topNode;
}

function drawChildren(parent: HTMLElement, node: SyntaxNode, source: string): void {
  const draw = node.name === "InlineCode" ? drawText : drawProse;
  let at = node.from;
  for (let child = node.firstChild; child; child = child.nextSibling) {
    draw(parent, source.slice(at, child.from));
    drawNode(parent, child, source);
    at = child.to;
  }
  draw(parent, source.slice(at, node.to));
}

function drawNode(parent: HTMLElement, node: SyntaxNode, source: string): void {
  const { name } = node;
  const text = source.slice(node.from, node.to);
  if (SIGNS.test(name)) return;
  if (depthOf(node) > MOST_DEPTH) return drawProse(parent, text);
  if (name === "FencedCode" || name === "CodeBlock") return drawCode(parent, node, source);
  if (name === "HorizontalRule") return void parent.createEl("hr");
  if (name === "Escape") return drawText(parent, text.slice(1));
  if (name === "URL") return drawText(parent.createSpan({ cls: "pace-address" }), text);
  if (/^(?:HTML|Comment|ProcessingInstruction)Block$|^LinkReference$/.test(name)) {
    return drawProse(parent.createEl("p", { cls: "pace-source" }), text);
  }
  const cell = name === "TableCell" && (node.parent?.name === "TableHeader" ? "th" : "td");
  const tag = cell || (/Heading[1-6]$/.test(name) ? (/[1-4]$/.test(name) ? "h3" : "h4") : TAGS[name]);
  // An empty cell has no node, and would shift the rest of its row.
  if (cell) drawEmptyCells(parent, node, cell);
  const element = tag ? parent.createEl(tag) : parent;
  if (name === "OrderedList") element.setAttribute("start", String(parseInt(text, 10)));
  drawChildren(element, node, source);
}

function drawEmptyCells(row: HTMLElement, cell: SyntaxNode, tag: "th" | "td"): void {
  for (let bar = cell.prevSibling?.prevSibling; bar?.name === "TableDelimiter"; bar = bar.prevSibling)
    row.createEl(tag);
}

function drawCode(parent: HTMLElement, node: SyntaxNode, source: string): void {
  const textOf = (name: string): string =>
    node
      .getChildren(name)
      .map(({ from, to }) => source.slice(from, to))
      .join("");
  const block = parent.createEl("pre");
  if (textOf("CodeInfo")) drawText(block.createDiv({ cls: "pace-language" }), textOf("CodeInfo"));
  drawText(block.createEl("code"), textOf("CodeText"));
}

function drawProse(parent: HTMLElement, text: string): void {
  if (text === "") return;
  text.split(COMMENTS).forEach((piece, index) => {
    drawText(index % 2 === 0 ? parent : parent.createSpan({ cls: "pace-source" }), piece);
  });
}
