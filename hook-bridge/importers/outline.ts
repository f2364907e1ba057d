import type { SyntaxNode } from "@lezer/common";
import { GFM, parser } from "@lezer/markdown";
import { frontMatterOf } from "../protocol/markdown/front-matter";
import { pairFences } from "./fences";

/** Lines `from` up to, but not including, `to`. */
export interface Span {
  from: number;
  to: number;
}

/** A heading spans its section and is the parent of all in it; a list item is the parent of what is indented under it. */
export interface Block extends Span {
  kind: "heading" | "item" | "paragraph" | "row" | "quote" | "fence";
  /** Without its marker. An item's is its first paragraph, a fence's is its code. */
  text: string;
  /** A heading's hashes, an item's bullet or number, a fence's language. */
  marker: string;
  parent: Block | undefined;
  children: Block[];
}

export interface Outline {
  /** The text without its BOM, line ends and front matter. */
  lines: string[];
  /** In the order of the text. Nothing in a comment is here. */
  blocks: Block[];
  title: Block | undefined;
  /** The YAML of its front matter, or empty. */
  properties: string;
  /** Counted from 1, in the file. */
  unclosedFenceLine: number | undefined;
}

// Only blocks are read, and some inline rules take quadratic time.
const INLINE = "Escape Entity InlineCode HTMLTag Emphasis HardBreak Link Image LinkEnd Strikethrough Autolink";
const markdown = parser.configure(GFM).configure({ remove: [...INLINE.split(" "), "LinkReference", "TaskList"] });
// So does nesting, which this bounds.
const DEEP_NESTING = /^([\s>*+\-\d.)]{60})(?=[\s>*+\-\d.)])/;
// In a plan saved from a terminal, these stand before the markers and hide them.
const TERMINAL_COLOUR = /(?!\s)\p{Cc}\[[\d;]*m/gu;
const NUMBERED = /^(?:\p{L}{2,12} ?)?\d{1,2}[.:：) ]/u;
// A plan that is copied from a chat often comes whole in a code block.
const WRAPPED = /^(\s*)(`{3,})(?:md|markdown)[ \t]*(\n[^]*\n)\2\s*$/;

export function readOutline(source: string): Outline {
  const whole = source
    .replace(/^\uFEFF/, "")
    .replace(TERMINAL_COLOUR, "")
    .replace(/\r\n?/g, "\n")
    .replace(WRAPPED, "$1$3");
  // A pasted plan may have blank lines on top.
  const top = whole.length - whole.trimStart().length;
  const properties = frontMatterOf(whole.slice(top));
  const frontMatter = properties ? whole.slice(0, top + properties.end) : "";
  const lines = whole.slice(frontMatter.length).split("\n");
  // Text pasted from a web page has no-break spaces after its markers.
  const spaced = lines.map((line) => line.replaceAll("\u00A0", " "));
  const { inner, unclosed } = pairFences(spaced);
  const blocks = readBlocks(spaced, inner);
  return {
    lines,
    blocks,
    title: titleAmong(blocks.filter((block) => block.kind === "heading")),
    properties: properties?.yaml ?? "",
    unclosedFenceLine: unclosed === undefined ? undefined : unclosed + frontMatter.split("\n").length,
  };
}

/** The first heading, when it is the only one of its level, or a first-level one that starts no numbered series. */
function titleAmong([first, ...others]: Block[]): Block | undefined {
  if (!first) return undefined;
  const peers = others.filter((other) => other.marker.length <= first.marker.length);
  const isSeries = NUMBERED.test(first.text) && peers.some((peer) => NUMBERED.test(peer.text));
  return peers.length === 0 || (first.marker === "#" && !isSeries) ? first : undefined;
}

function readBlocks(lines: string[], innerFences: Set<number>): Block[] {
  // The parser gets a disarmed copy of the same length, so its offsets fit the real text.
  const text = lines.join("\n");
  const disarmed = lines.map((line, index) =>
    innerFences.has(index) ? line.replace(/[`~]/g, "x") : line.replace(DEEP_NESTING, (run) => `${run.slice(1)}x`),
  );
  const lineAt = new Uint32Array(text.length + 1);
  let offset = 0;
  for (const [index, line] of lines.entries()) lineAt.fill(index, offset, (offset += line.length + 1));

  const blocks: Block[] = [];
  const textOf = (node: SyntaxNode | null): string => (node ? text.slice(node.from, node.to) : "");
  const add = (node: SyntaxNode, parent: Block | undefined, kind: Block["kind"], body: string, marker = ""): Block => {
    const [from, last] = [lineAt[node.from] ?? 0, lineAt[node.to] ?? 0];
    const block: Block = { kind, text: body, marker, from, to: last + 1, parent, children: [] };
    parent?.children.push(block);
    blocks.push(block);
    return block;
  };

  function visit(node: SyntaxNode, parent: Block | undefined): void {
    if (node.name === "ListItem") {
      const mark = node.firstChild;
      const lead = mark?.nextSibling?.name.match(/^(Paragraph|SetextHeading)/) ? mark.nextSibling : null;
      const item = add(node, parent, "item", textOf(lead), textOf(mark));
      for (let child = (lead ?? mark)?.nextSibling; child; child = child.nextSibling) visit(child, item);
    } else if (/^(BulletList|OrderedList|Table)$/.test(node.name)) {
      for (let child = node.firstChild; child; child = child.nextSibling) visit(child, parent);
    } else if (/^(FencedCode|CodeBlock)$/.test(node.name)) {
      const code = node.getChildren("CodeText").map(textOf).join("");
      add(node, parent, "fence", code, textOf(node.getChild("CodeInfo")).toLowerCase());
    } else if (node.name === "TableRow") add(node, parent, "row", textOf(node));
    else if (node.name === "Blockquote") add(node, parent, "quote", textOf(node));
    // Dashes right under a paragraph are meant as a rule, not as a heading's underline.
    else if (/^(Paragraph|SetextHeading2)$/.test(node.name)) add(node, parent, "paragraph", textOf(node));
  }

  let section: Block | undefined;
  for (let node = markdown.parse(disarmed.join("\n")).topNode.firstChild; node; node = node.nextSibling) {
    const level = Number(/^(?:ATXHeading|SetextHeading(?=1))(\d)$/.exec(node.name)?.[1]);
    if (!level) {
      visit(node, section);
      continue;
    }
    for (; section && section.marker.length >= level; section = section.parent) section.to = lineAt[node.from] ?? 0;
    const marks = node.getChildren("HeaderMark");
    const opening = marks[0]?.from === node.from ? marks.shift() : undefined;
    const heading = text.slice(opening?.to ?? node.from, marks[0]?.from ?? node.to);
    section = add(node, section, "heading", oneLine(heading), "#".repeat(level));
    section.to = lines.length;
  }
  return blocks;
}

export function oneLine(text: string): string {
  return text.replace(/\s+/g, " ").trim();
}

/** The nearest block around this one that passes the test. */
export function enclosing(block: Block, test: (outer: Block) => boolean): Block | undefined {
  let outer = block.parent;
  while (outer && !test(outer)) outer = outer.parent;
  return outer;
}

export function descendants(block: Block): Block[] {
  return block.children.flatMap((child) => [child, ...descendants(child)]);
}

/** The blocks that start in the span. */
export function blocksIn({ blocks }: Outline, { from, to }: Span): Block[] {
  const firstFrom = (line: number): number => {
    let [low, high] = [0, blocks.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((blocks[middle]?.from ?? line) < line) low = middle + 1;
      else high = middle;
    }
    return low;
  };
  return blocks.slice(firstFrom(from), firstFrom(to));
}
