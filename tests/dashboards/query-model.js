// Dataview's package has its parser and no engine. This runs the parser's trees over a vault, for the few forms that we ship.
import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { basename, dirname, join } from "node:path";
import { compileFunction } from "node:vm";
import { parser } from "@lezer/markdown";
import { parse } from "yaml";

const dataview = {};
const source = readFileSync(createRequire(import.meta.url).resolve("obsidian-dataview"), "utf8");
compileFunction(source, ["exports", "require"])(dataview, () => ({}));

export const parseQuery = (text) => dataview.QUERY_LANGUAGE.query.tryParse(text);

/** The blocks of one language in a dashboard, by their headings. */
export function blocksIn(text, language) {
  const blocks = text.matchAll(new RegExp(`^## (.*)\\n\\n\`\`\`${language}\\n([^]*?)\\n\`\`\``, "gm"));
  return Object.fromEntries([...blocks].map(([, heading, block]) => [heading, block]));
}

/** Tasks are those of CommonMark, which ends a comment at its first `-->` and knows no ARCHIVE line. */
export function pagesIn(vault) {
  const paths = readdirSync(vault, { recursive: true }).filter((path) => /^[^.].*\.md$/.test(path));
  return paths.sort().map((path) => {
    const [, properties = "", body] = /^(?:---\n([^]*?)\n---\n)?([^]*)/.exec(readFileSync(join(vault, path), "utf8"));
    const page = { ...parse(properties), file: { path, name: basename(path, ".md"), folder: dirname(path) } };
    const tasks = [];
    let subpath = null;
    parser.parse(body).iterate({
      enter({ name, from, to }) {
        const [line] = body.slice(from, to).split("\n");
        if (name.startsWith("ATXHeading")) subpath = line.replace(/^#+ /, "");
        const [, status, text] = (name === "ListItem" && /^\s*\S+ \[(.)\] (.*)/.exec(line)) || [];
        const day = /\[date:: (\d{4}-\d\d-\d\d)\]/.exec(text)?.[1];
        const date = day ? new Date(`${day}T00:00`) : undefined;
        if (status) tasks.push({ ...page, status, text, date, tags: text.match(/#\w+/g) ?? [], section: { subpath } });
      },
    });
    return { ...page, tasks };
  });
}

const FUNCTIONS = {
  contains: (list, item) => list.includes(item),
  length: (list) => list?.length ?? 0,
  lower: (text) => text?.toLowerCase(),
  upper: (text) => text?.toUpperCase(),
  meta: (link) => link,
  regextest: (pattern, text) => typeof text === "string" && new RegExp(pattern).test(text),
  replace: (text, from, to) => text.replaceAll(from, to),
  string: String,
  typeof: (value) => (value instanceof Date ? "date" : typeof value),
};

/** As in Dataview, a missing value is less than any other. */
const OPERATORS = {
  "&": (one, other) => one && other,
  "|": (one, other) => one || other,
  "=": (one, other) => one === other,
  "!=": (one, other) => one !== other,
  ">": (one, other) => (one ?? -Infinity) > other,
  "<=": (one, other) => (one ?? -Infinity) <= other,
  "+": (one, other) => one + other,
  "-": (date, duration) => date.minus(duration),
};

function valueOf(field, row) {
  const of = (inner) => valueOf(inner, row);
  if (field.type === "literal") return field.value;
  if (field.type === "variable") return row[field.name];
  if (field.type === "index") return of(field.object)[of(field.index)];
  if (field.type === "function") return FUNCTIONS[field.func.name](...field.arguments.map(of));
  return OPERATORS[field.op](of(field.left), of(field.right));
}

export function runQuery(text, pages) {
  const { header, source, operations } = parseQuery(text);
  const chosen = pages.filter(({ file }) => file.path.startsWith(`${source.folder}/`));
  let rows = header.type === "task" ? chosen.flatMap(({ tasks }) => tasks) : chosen;
  for (const { type, clause, field } of operations) {
    if (type === "where") rows = rows.filter((row) => valueOf(clause, row));
    if (type === "flatten")
      rows = rows.flatMap((row) => valueOf(field.field, row).map((item) => ({ ...row, [field.name]: item })));
    if (type === "group") rows = rows.map((row) => ({ ...row, key: valueOf(field.field, row) }));
  }
  return rows;
}

/** The Tasks plugin's filters, as its manual defines them. `X` is done once the person has added that status. */
export function runTasksQuery(text, pages) {
  const filters = text.split("\n").map((line) => {
    const [, name, pattern, flags] = /^(path|description|heading) regex matches \/(.*)\/(i?)$/.exec(line) ?? [];
    const of = (task) => ({ path: task.file.path, description: task.text, heading: task.section.subpath })[name];
    if (name) return (task) => new RegExp(pattern, flags).test(of(task));
    if (line === "not done") return ({ status }) => !"xX-".includes(status);
    if (line === "status.type is IN_PROGRESS") return ({ status }) => status === "/";
    if (/^group by (folder|heading)$/.test(line)) return () => true;
    const [, words] = /^(?:tags include|description includes) (.*)/.exec(line);
    return (task) => task.text.includes(words);
  });
  return pages.flatMap(({ tasks }) => tasks).filter((task) => filters.every((filter) => filter(task)));
}
