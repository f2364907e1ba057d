import { fenced } from "../markdown/inert";
import type { Plan, Task } from "./change";

/** A plan as one Markdown text, without ticks: the form in which two versions are compared and shown. */
export function planText({ title, detail, tasks, scope, checks }: Plan): string {
  const list = tasks.map(taskText);
  return `${[`# ${title}`, detail, list.join("\n"), ...paceFences({ scope, checks })].filter(Boolean).join("\n\n")}\n`;
}

export function taskText({ id, title, details }: Task): string {
  return [`- ${id} ${title}`, details.replace(/^(?=.)/gm, "  ")].filter(Boolean).join("\n");
}

export function paceFences({ scope, checks }: Pick<Plan, "scope" | "checks">): string[] {
  return [
    ...(scope.length > 0 ? [fenced("pace-files", scope)] : []),
    ...(checks.length > 0 ? [fenced("pace-verify", checks)] : []),
  ];
}
