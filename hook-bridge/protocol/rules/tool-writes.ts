// Tells from an MCP tool's name and arguments whether it plainly writes a file. What is not plain is left to a comparison.
import * as z from "zod/mini";
import type { TextEdit, Write } from "../write";

export type ToolAct =
  | { kind: "write"; writes: Write[] }
  | { kind: "remove"; paths: string[] }
  | { kind: "move" | "copy"; from: string; to: string };

/** Gives the file that a path in an argument stands for, if that can be told. */
export type Locate = (path: string) => string | undefined;

const VERBS = {
  read: /^(read|get|list|search|find|view|show|check|preview|upload|attach)$/,
  replace: /^(write|create|save|put|overwrite)$/,
  append: /^append$/,
  edit: /^(edit|replace|insert|patch|apply|update|modify)$/,
  remove: /^(delete|remove)$/,
  move: /^(move|rename)$/,
  copy: /^copy$/,
};
type Verb = keyof typeof VERBS;

/** `create_file` and `replace_symbol_body` act on a file; `create_review_comment` only names one. */
const FILE_NOUN = /^(files?|directory|folder|contents?|text|str|string|symbol|block|lines?|regex|cell|diff|note)$/;
const PATH_KEY = /^((file|target|relative|absolute|notebook)?paths?|(target)?files?|pathinproject)$/;
const SOURCE_KEY = /^(source|src|from|old)(path|file)?$/;
const DESTINATION_KEY = /^(destination|dest|dst|to|new)(path|file)?$/;
const TEXT_KEY = /^(contents?|text|filetext)$/;
/** These put the path in a service, or on another machine. */
const REMOTE_KEY =
  /^(owner|repo|repository|branch|bucket|host|url|container|pod|(project|sandbox|container|page|issue)(id|key))$/;

const text = z.optional(z.string());
const editSchema = z.object({ oldText: text, newText: text, old_string: text, new_string: text });

export function toolAct(tool: string, input: unknown, locate: Locate): ToolAct | undefined {
  const verb = verbOf(tool);
  const given = z.record(z.string(), z.unknown()).safeParse(input).data ?? {};
  const fields = Object.entries(given).map(([key, value]) => ({ key: key.replace(/[_-]/g, "").toLowerCase(), value }));
  const isDryRun = fields.some(({ key, value }) => key === "dryrun" && value === true);
  if (!verb || verb === "read" || isDryRun || fields.some(({ key }) => REMOTE_KEY.test(key))) return undefined;

  const strings = (pattern: RegExp): string[] =>
    fields
      .flatMap(({ key, value }) => (pattern.test(key) ? [value].flat() : []))
      .filter((each) => typeof each === "string");
  const located = (pattern: RegExp): string[] => strings(pattern).flatMap((path) => locate(path) ?? []);
  const paths = located(PATH_KEY);
  const [[from = paths[0]], [to]] = [located(SOURCE_KEY), located(DESTINATION_KEY)];
  if ((verb === "move" || verb === "copy") && from && to) return { kind: verb, from, to };
  if (paths.length === 0 || verb === "copy") return undefined;

  // `delete_lines` and `rename_symbol` change a part of the file.
  const isWhole = /file|directory|folder|note|(?:delete|remove)$/i.test(tool);
  if (verb === "remove" && isWhole) return { kind: "remove", paths };
  const folder = /directory|folder/i.test(tool);
  const how = (verb === "replace" || verb === "append") && !folder ? verb : "edit";
  const change = how === "edit" ? { edits: editsIn(given.edits ?? [given]) } : { text: strings(TEXT_KEY)[0] };
  return { kind: "write", writes: paths.map((path) => ({ path, how, folder, ...change })) };
}

function verbOf(tool: string): Verb | undefined {
  const words = tool
    .replace(/[a-z](?=[A-Z])/g, "$& ")
    .split(/[^a-zA-Z]+/)
    .map((word) => word.toLowerCase());
  const verbs = words.flatMap((word) => (Object.keys(VERBS) as Verb[]).filter((verb) => VERBS[verb].test(word)));
  if (verbs.includes("read") && !words.includes("replace")) return "read";
  const actsOnFile = verbs.length === words.length || words.some((word) => FILE_NOUN.test(word));
  return actsOnFile ? verbs.find((verb) => verb !== "read") : undefined;
}

/** Undefined unless every edit is a plain replacement. */
function editsIn(list: unknown): TextEdit[] | undefined {
  const given = z.array(editSchema).safeParse(list).data ?? [];
  const edits = given.flatMap(({ oldText, newText, old_string, new_string }) => {
    const [from, to] = [oldText ?? old_string, newText ?? new_string];
    return from === undefined || to === undefined ? [] : [{ from, to, everywhere: false }];
  });
  return edits.length > 0 && edits.length === given.length ? edits : undefined;
}
