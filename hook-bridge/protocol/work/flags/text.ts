import type { Plan } from "../../plan/change";

/** Samples and other people's code, which hold tests and manifests that are not the project's. */
export function isSample(path: string): boolean {
  return /(?:^|\/)(?:(?:__)?fixtures(?:__)?|testdata|node_modules|vendor|third_party)\//.test(path);
}

/** From 1. */
export function lineAt(text: string, offset: number): number {
  return text.slice(0, offset).split("\n").length;
}

/** The first line that holds `name` as a whole word. */
export function lineWith(text: string, name: string): number | undefined {
  const found = wholeWord(name).exec(text);
  return found ? lineAt(text, found.index + found[0].length) : undefined;
}

/** Whether the plan's own words name it. Its scope and its checks are not its words. */
export function planNames({ title, detail, tasks }: Plan, name: string): boolean {
  return wholeWord(name).test([title, detail, ...tasks.flatMap((task) => [task.title, task.details])].join("\n"));
}

/** "React Query" is react-query, and "express-session" is not express. */
function wholeWord(name: string): RegExp {
  const pattern = name.replace(/[^\w\s-]/g, "\\$&").replace(/[-_]/g, "[-_ ]");
  return new RegExp(`(?:^|[^\\w-])${pattern}(?!\\w|-\\w)`, "i");
}
