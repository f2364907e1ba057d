import { baseName } from "../protocol/paths";
import { isSource } from "../protocol/plan/scope";
import { blocksIn, descendants, enclosing, type Block, type Outline, type Span } from "./outline";
import { sectionName } from "./sections";
import { afterBox, outermost, type SourceTask } from "./source-task";

const FILES_LABEL =
  /^\*{0,2}(?:files?(?:\(s\))?(?: to \w+)?|(?:涉及)?文件|檔案|(?:対象)?ファイル|파일|файлы|archivos|arquivos|fichiers|dateien)\*{0,2} ?[:：]\*{0,2}/i;
const FILES_SECTION =
  /^(?:(?:new|modified|changed|affected|critical|key) files|files?(?: to (?:be )?(?:modif|chang|creat|add|updat|edit|touch|delet|remov)| (?:modified|changed|affected|touched|summary|changes)|$))|^(?:対象ファイル|変更(?:対象|ファイル)|(?:修改|涉及)的?文件|文件清单)/i;
const READ_ONLY =
  /^[*\s]{0,4}(?:ref(?:erence)?|read|see|参考|参照)\b|^(?:参考|参照)|\((?:read[- ]only|no changes?|reference)/i;
const FILE_NAME = /(?:\.[a-z][a-z\d]{0,11}|\.[A-Z]|file|LICENSE)$/;
const CONFIGURATION = /\.(?:json|ya?ml|toml|xml|ini|s?css|html|txt)$|^\.\w|^[A-Z]\w+file$/;
const CITATION = /\b(?:per|see|like|as in|according to) \S+/gi;
const ONLY_RUNS =
  /^[\s\d.*]{0,12}(?:(?:from|in) \S+ )?(?:run|verify|validate|confirm|(?:final )?checkpoint)\b|^(?:最終)?チェックポイント|^(?:运行|验证|确认)/i;
const SUBTASK = /^[ \t]*[-*+] +\[.\]/m;
const MACHINE_PATH = /^(?:~|\.\.\/|[a-z]:|\/(?:Users|home|root|tmp|var|etc|usr|opt|mnt|workspaces?)\/)/i;

/** A path as a plan writes it, as a glob from the checkout's root. */
function globOf(written: string): string | undefined {
  if (written.length > 300) return undefined;
  const path = written
    .replaceAll("\\", "/")
    .replace(/(?::~?L?\d|#L\d|::).*|:[a-z_]+$/i, "")
    .replace(/<[\w -]+>|\{\w+\}|YYYY[-\w]*/g, "*")
    .replace(/\/\.\.\.(?=\/)/g, "/**");
  if (MACHINE_PATH.test(path) || !/^[\p{L}\d_.@$+*/,{}()[\]-]+$/u.test(path) || path.endsWith(")")) return undefined;
  const glob = path.replace(/^\.?\/+/, "");
  if (!/[\p{L}\d]/u.test(glob) || glob.split("/").includes("..")) return undefined;
  if (glob.endsWith("/")) return `${glob}**`;
  return glob.includes("/") || FILE_NAME.test(glob) || glob.startsWith(".") ? glob : undefined;
}

function words(text: string): string[] {
  return text
    .replace(/\/\*\*|\*\*(?!\/)/g, (stars) => (stars === "**" ? " " : stars))
    .split(/[\s`"'：（）、，。|]+|\]\(/)
    .filter((word) => word.length < 300)
    .map((word) => word.replace(/^[([](?![^/]*[)\]]\/)|[.,;:)]+$/g, ""));
}

/** The paths that an entry of a file list starts with. Those in the remark after them are only mentioned. */
function entryGlobs(entry: string): string[] {
  const spans = entry.split("`");
  const globs: string[] = [];
  for (let index = 1; index < spans.length; index += 2) {
    if (globs.length > 0 && !/^(?:[\s,;、，；+&*]|and|to|→|->|\([^()]{0,40}\)){0,12}$/.test(spans[index - 1] ?? ""))
      break;
    const glob = globOf(spans[index] ?? "");
    if (glob) globs.push(glob);
  }
  const plain = words(spans[0] ?? "");
  const start = plain.findIndex(isPath);
  const end = plain.findIndex((word, index) => index > start && !isPath(word) && !/^(?:|and|[+&])$/.test(word));
  const bare = start < 0 ? [] : plain.slice(start, end < 0 ? undefined : end).flatMap((word) => globOf(word) ?? []);
  return bare.length > 0 ? bare : globs;
}

function isPath(word: string): boolean {
  return ((FILE_NAME.test(word) && /[./]/.test(word)) || word.endsWith("/")) && !/^(?:e\.g|i\.e)$/.test(word);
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

/** The plan's own list of files, and each task's. Where most tasks have none, theirs alone would be a guess. */
export function listedFiles(outline: Outline, tasks: SourceTask[]): string[] {
  const lists = tasks.map((task) => [...labelledFiles(outline, task), ...sectionFiles(blocksIn(outline, task))]);
  const inTasks = new Set(tasks.flatMap((task) => blocksIn(outline, task)));
  const shared = sectionFiles(outline.blocks.filter((block) => !inTasks.has(block)));
  if (shared.length > 0) return [...lists.flat(), ...shared];
  if (lists.filter((list) => list.length > 0).length * 2 < tasks.length) return [];
  // A task without a list may only run things, or may name its files as it goes.
  return tasks.flatMap((task, index) => (lists[index]?.length ? lists[index] : mentions(proseOf(outline, task))));
}

/** Without code and commands, whose paths are imports and arguments. */
function proseOf(outline: Outline, task: Span): string {
  const texts = blocksIn(outline, task).map(({ kind, text }) => (kind === "fence" ? "" : text));
  return texts.map((text) => text.replace(/`[^`]*`/g, (code) => (/\s/.test(code) ? "" : code))).join("\n");
}

/** A section such as "Files to modify". One entry that names no path makes it incomplete. */
function sectionFiles(blocks: Block[]): string[] {
  const isReadOnly = (block: Block): boolean => READ_ONLY.test(block.text) || /\breference\b/i.test(sectionName(block));
  const sections = outermost(blocks.filter((block) => FILES_SECTION.test(sectionName(block)) && !isReadOnly(block)));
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

/** The files that running text names. A name without a folder counts only as code, since "Node.js" looks like one. */
function mentions(text: string): string[] {
  const code = new Set(text.split("`"));
  return words(text.replace(CITATION, "")).flatMap((word) => {
    const glob = FILE_NAME.test(word) || word.endsWith("/") ? globOf(word) : undefined;
    if (!glob || glob.includes("/")) return glob ?? [];
    return code.has(word) && (isSource(glob) || CONFIGURATION.test(glob)) ? `**/${glob}` : [];
  });
}

/**
 * A task list has no list of files. Those that it names are the scope only if every piece of work names one, or only
 * runs something: a scope that misses a file calls planned work drift.
 */
export function mentionedFiles(tasks: SourceTask[], { bySubtask }: { bySubtask: boolean }): string[] {
  const texts = tasks.map(({ title, details }) => `${title}\n${details}`);
  const globs = texts.flatMap(mentions);
  const placed = new Set(globs.filter((glob) => !glob.startsWith("**/")).map(baseName));
  const names = new Set(globs.map(baseName));
  const work = texts.flatMap((text) => (bySubtask && SUBTASK.test(text) ? text.split(SUBTASK).slice(1) : [text]));
  const complete = work.every(
    (text) =>
      ONLY_RUNS.test(text) ||
      mentions(text).length > 0 ||
      words(text.replace(CITATION, "")).some((word) => names.has(word)),
  );
  return complete ? globs.filter((glob) => !glob.startsWith("**/") || !placed.has(baseName(glob))) : [];
}
