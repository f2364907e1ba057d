import { baseName } from "../protocol/paths";
import { type Block, blocksIn, descendants, enclosing, type Outline, type Span } from "./outline";
import { sectionName } from "./sections";
import { afterBox, outermost, type SourceTask } from "./source-task";

const FILES_LABEL =
  /^\*{0,2}(?:files?(?:\(s\))?(?: to \w+)?|(?:涉及)?文件|檔案|(?:対象)?ファイル|파일|файлы|archivos|arquivos|fichiers|dateien)\*{0,2} ?[:：]\*{0,2}/i;
const FILES_SECTION =
  /^(?:(?:new|modified|changed|affected|critical|key) files|files?(?: to (?:be )?(?:modif|chang|creat|add|updat|edit|touch|delet|remov)| (?:modified|changed|affected|touched|summary|changes)|$))|^(?:対象ファイル|変更(?:対象|ファイル)|(?:修改|涉及)的?文件|文件清单)/i;
const READ_ONLY =
  /^[*\s]{0,4}(?:ref(?:erence)?|read|see|参考|参照)\b|^(?:参考|参照)|\((?:read[- ]only|no changes?|reference)/i;
const FILE_NAME = /(?:\.[a-z][a-z\d]{0,11}|\.[A-Z]|file|LICENSE)$/;
const MACHINE_PATH = /^(?:~|\.\.\/|[a-z]:|\/(?:Users|home|root|tmp|var|etc|usr|opt|mnt|workspaces?)\/)/i;

/** A path as a plan writes it, as a glob from the checkout's root. */
function globOf(written: string): string | undefined {
  if (written.length > 300) return undefined;
  const path = written
    .replaceAll("\\", "/")
    .replace(/(?::~?L?\d|#L\d|::).*|:[a-z_]+$/i, "")
    .replace(/<[\w -]+>|\{\w+\}|YYYY[-\w]*|(?<=\/)\.\.\.(?=\/)/g, (blank) => (blank === "..." ? "**" : "*"));
  if (MACHINE_PATH.test(path) || !/^[\p{L}\d_.@$+*/,{}()[\]-]+$/u.test(path) || path.endsWith(")")) return undefined;
  const glob = path.replace(/^\.?\/+/, "");
  if (!/[\p{L}\d]/u.test(glob) || glob.split("/").includes("..")) return undefined;
  if (glob.endsWith("/")) return `${glob}**`;
  return glob.includes("/") || FILE_NAME.test(glob) || glob.startsWith(".") ? glob : undefined;
}

function words(text: string): string[] {
  return text
    .split(/[\s`"'：（）、，。|]+|\]\(|(?<!\/)\*\*(?!\/)/)
    .filter((word) => word.length < 300)
    .map((word) => word.replace(/^[([](?![^/]*[)\]]\/)|[.,;:)]+$/g, ""));
}

/** The paths that an entry of a file list starts with. Those in the remark after them are only mentioned. */
function entryGlobs(entry: string): string[] {
  const spans = entry.split("`");
  const globs: string[] = [];
  for (let index = 1; index < spans.length; index += 2) {
    if (globs.length > 0 && !/^(?:[\s,、+&*]|and|to|→|->|\([^()]{0,40}\)){0,12}$/.test(spans[index - 1] ?? "")) break;
    const glob = globOf(spans[index] ?? "");
    if (glob) globs.push(glob);
  }
  const bare = words(spans[0] ?? "").find((word) => (FILE_NAME.test(word) && /[./]/.test(word)) || word.endsWith("/"));
  const first = bare && !/^(?:e\.g|i\.e)$/.test(bare) ? globOf(bare) : undefined;
  return first ? [first] : globs;
}

function isFilesLabel(block: Block): boolean {
  return block.kind !== "fence" && block.text.split("\n").some((line) => FILES_LABEL.test(line));
}

export function listsFiles(outline: Outline, task: Span): boolean {
  return blocksIn(outline, task).some(isFilesLabel);
}

/** What follows a `**Files:**` label: the rest of its line, and the list under it. */
function labelledFiles(outline: Outline, task: Span): string[] {
  let listing = false;
  return blocksIn(outline, task).flatMap((block) => {
    if (isFilesLabel(block)) {
      listing = true;
      const line = block.text.split("\n").find((text) => FILES_LABEL.test(text)) ?? "";
      return entryGlobs(line.replace(FILES_LABEL, ""));
    }
    listing &&= block.kind === "item" && afterBox(block) === block.text;
    const isEntry = listing || (block.kind === "item" && /^\*{0,2}(?:create|modify|delete)\*{0,2}:/i.test(block.text));
    return isEntry && !READ_ONLY.test(block.text) ? entryGlobs(block.text) : [];
  });
}

/** Each task's own list. A few tasks only run things, but where most have no list the scope would be a guess. */
export function taskFiles(outline: Outline, tasks: Span[]): string[] {
  const lists = tasks.map((task) => labelledFiles(outline, task)).filter((list) => list.length > 0);
  return lists.length * 2 >= tasks.length ? lists.flat() : [];
}

/** A section such as "Files to modify". One entry that names no path makes it incomplete. */
export function sectionFiles(outline: Outline): string[] {
  const isReadOnly = (block: Block): boolean => READ_ONLY.test(block.text) || /\breference\b/i.test(sectionName(block));
  const sections = outermost(
    outline.blocks.filter((block) => FILES_SECTION.test(sectionName(block)) && !isReadOnly(block)),
  );
  const globs: string[] = [];
  for (const section of sections) {
    let excluded = false;
    for (const block of descendants(section)) {
      if (/^(?:heading|paragraph)$/.test(block.kind))
        excluded = isReadOnly(block) || /^\W{0,2}(?:対象外|not |no changes|unchanged)/i.test(block.text);
      if (excluded || isReadOnly(block) || enclosing(block, (outer) => outer.kind === "item")) continue;
      // Under a heading that names a file, the rest says what happens to it.
      if (block.parent !== section && entryGlobs(block.parent?.text.slice(0, 300) ?? "").length > 0) continue;
      const entries = (block.kind === "fence" ? block.text.split("\n") : [block.text]).filter((line) => line.trim());
      for (const found of entries.map(entryGlobs)) {
        if (found.length === 0 && /^(?:item|row|fence)$/.test(block.kind)) return [];
        for (const glob of found) globs.push(glob);
      }
    }
  }
  // A list without a single folder gives names, not paths.
  return globs.some((glob) => glob.includes("/")) ? globs : globs.map((name) => `**/${name}`);
}

/** Spec Kit has each task name its file. The paths are the scope if every task does so, or only runs something. */
export function mentionedFiles(tasks: SourceTask[]): string[] {
  const mentions = tasks.map(({ title, details }) =>
    words(`${title} ${details}`).flatMap((word) =>
      FILE_NAME.test(word) || word.endsWith("/") ? (globOf(word) ?? []) : [],
    ),
  );
  const paths = mentions.flat().filter((glob) => glob.includes("/"));
  const names = new Set(paths.map(baseName));
  const complete = tasks.every(
    ({ title }, index) =>
      /^(?:run|verify|validate|confirm)\b/i.test(title) || mentions[index]?.some((glob) => names.has(baseName(glob))),
  );
  return complete ? paths : [];
}
