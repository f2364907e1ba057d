// What Obsidian's plugins would run in a note, and the smallest edit after which they do not.

/** Blocks that Dataview, Datacore, Tasks and JS Engine run as scripts, Dataview's inline script, and Templater's tags. */
const SCRIPT_FENCE = /(?:```|~~~)[ \t]{0,9}(?=(?:dataviewjs|datacore[a-z]*|js-engine[a-z-]*|tasks)\b)/gi;
const INLINE_SCRIPT = /(?:`|^)[ \t]{0,9}\$(?==)|<(?=%)/gm;

const QUERY_FENCE = /(?:```|~~~)[ \t]{0,9}(?=dataview\b)/gi;
/** Dataview runs any code that starts with "=" and an expression. No operator, such as `==` or `=>`, is one. */
const QUERY = String.raw`=\s{0,9}[\w"([{!\u00c0-\uffff-]`;
const STARTS_AS_QUERY = new RegExp(String.raw`^\s*(?=${QUERY})`);
const QUERY_IN_BLOCK = new RegExp(
  String.raw`(?:(?:\`{3}|~{3})[^\`\n]{0,80}\n[\s>]{0,80}|\n\n(?: {4}|\t)\s{0,80}|<code[^<>]{0,80}>\s{0,80})(?=${QUERY})`,
  "g",
);
/** An escaped backtick, a code span, or one that goes on in the next line. */
const SPAN = /\\`|(`+)(?!`)(?:.*?[^`\n]\1(?!`)|[^`\n]*)/g;

export function hasRunnableBlock(text: string): boolean {
  return defuse(text) !== withPlainLineEnds(text);
}

/** True if a note has a script after an edit, or more queries than before. A person may keep queries in any note. */
export function runsMore(before: string, after: string): boolean {
  const runnable = (text: string): number => defuse(text).length - withPlainLineEnds(text).length;
  return after.search(SCRIPT_FENCE) >= 0 || after.search(INLINE_SCRIPT) >= 0 || runnable(after) > runnable(before);
}

/** Doing it twice changes nothing more. */
export function defuse(markdown: string): string {
  const text = withoutScripts(markdown).replace(QUERY_FENCE, "$&text ");
  if (!text.includes("=")) return text;
  return text.replace(QUERY_IN_BLOCK, "$&\\").replace(SPAN, (span, mark: string = span) => {
    return mark + span.slice(mark.length).replace(STARTS_AS_QUERY, "$&\\");
  });
}

/** For the inside of a fence. */
export function defuseCode(code: string): string {
  return withoutScripts(code).replace(STARTS_AS_QUERY, "$&\\");
}

/** Templater reads fences too, so its tags are escaped in a plan's checks. They run as they were submitted. */
export function withTemplateTags(code: string): string {
  return code.replaceAll("<\\%", "<%");
}

function withoutScripts(text: string): string {
  return withPlainLineEnds(text).replace(SCRIPT_FENCE, "$&text ").replace(INLINE_SCRIPT, "$&\\");
}

function withPlainLineEnds(text: string): string {
  return text.replace(/\r\n?|[\u2028\u2029]/g, "\n");
}
