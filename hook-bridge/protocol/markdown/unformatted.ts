// Markdown without what Prettier, Linter and editors change. The gate compares with this, so it uses no parser.
import { editOutsideCode } from "./code-spans";
import { scanFences, type Fence, type Line } from "./lines";
import { defuse } from "./runnable";
import { unformattedCode } from "./unformatted-code";

const QUOTE = /^(?:>(?!=)\s*)*/;
const BULLET = /^(?:[-*+•]|\d{1,9}[.)])\s+(?:\[.\]\s+)?/;
const HEADING = /^#{1,6}\s+/;
/** A rule, a heading's underline, or the row under a table's head. */
const DRAWN_LINE = /^(?:[-*_=\s]{3,}|(?=.*\|)(?=.*-)[-:|\s]+)$/;
/** Ranges, since a Unicode property such as \p{L} takes milliseconds to set up in every hook. */
const LETTER = String.raw`[a-zA-Z\d\u00c0-\u1fff\u3040-\ud7af]`;
/** One inside a word is matched with the letter before it. */
const UNDERSCORE = new RegExp(`${LETTER}_(?=${LETTER})|_`, "g");
const HAN = String.raw`[\u3040-\u30ff\u3400-\u9fff]`;
const SPACE_BESIDE_HAN = new RegExp(`(${HAN}) | (?=${HAN})`, "g");

/** Equal for two texts that differ only in format, or in being defused. `editLine` sees each line that is not code. */
export function unformatted(markdown: string, editLine = (line: string): string => line): string {
  const pieces: string[] = [];
  for (const { fence, lines } of blocksOf(scanFences(defuse(markdown)).lines)) {
    if (fence) pieces.push(JSON.stringify([fence.language, unformattedFence(fence, lines)]));
    else pieces.push(unformattedLine(lines.map(({ raw }) => withPlainStart(editLine(raw.trim()))).join(" ")));
  }
  return joined(pieces);
}

/** Chinese and Japanese put no space where a line ends. */
function joined(pieces: string[]): string {
  return pieces
    .filter(Boolean)
    .map((piece, index, all) =>
      `${all[index - 1]?.slice(-1) ?? ""} ${piece.charAt(0)}`.search(SPACE_BESIDE_HAN) >= 0 || index === 0
        ? piece
        : ` ${piece}`,
    )
    .join("");
}

/** The same for running text. Its code spans stay exact. */
export function unformattedLine(text: string): string {
  return editOutsideCode(defuse(text).normalize("NFC"), (stretch) =>
    stretch
      .replace(/\s+/g, " ")
      .replace(/\\(?=[-*_[\]#+<>=|~$&^%])/g, "")
      .replace(UNDERSCORE, (found) => (found === "_" ? "*" : found))
      .replace(/[“”„]/g, '"')
      .replace(/[‘’]/g, "'")
      .replace(/…|\. \. \./g, "...")
      .replace(/<(https?:[^\s<>]+)>/g, "$1")
      .replace(/ ?\| ?/g, "|")
      .replace(SPACE_BESIDE_HAN, "$1"),
  ).trim();
}

/** Each fence, and each run of lines that a code span could be wrapped over. */
function blocksOf(lines: Line[]): { fence?: Fence; lines: Line[] }[] {
  const blocks: { fence?: Fence; lines: Line[] }[] = [];
  for (const line of lines) {
    const [last, text] = [blocks.at(-1), line.raw.trim()];
    const starts = !line.fence && (text === "" || BULLET.test(text) || HEADING.test(text) || text.startsWith("|"));
    if (last && last.fence === line.fence && !starts) last.lines.push(line);
    else blocks.push({ fence: line.fence, lines: [line] });
  }
  return blocks;
}

function withPlainStart(line: string): string {
  const text = line.replace(QUOTE, "");
  if (DRAWN_LINE.test(text)) return "";
  return text
    .replace(BULLET, "- ")
    .replace(HEADING, "# ")
    .replace(/^\|(.*?)\|?$/, "$1");
}

function unformattedFence(fence: Fence, lines: Line[]): string {
  const code = codeOf(fence, lines);
  if (!/^(?:md|markdown)$/.test(fence.language)) return unformattedCode(fence.language, code);
  return joined(code.map((line) => unformattedLine(withPlainStart(line.trim().replace(/^(?:`{3,}|~{3,})/, "")))));
}

/** What follows the language on the opening line is text too. */
function codeOf({ opener, closer, indent, mark, language }: Fence, lines: Line[]): string[] {
  const info = opener.raw.slice(opener.raw.indexOf(mark) + mark.length).trim();
  const body = lines
    .filter((line) => line !== opener && line !== closer)
    .map(({ raw }) => raw.slice(Math.min(indent, raw.length - raw.trimStart().length)).trimEnd());
  return [info.slice(language.length).trim(), ...body].filter((line) => line !== "");
}
