import { progressOf } from "../plan/change";
import type { ProjectView } from "../views/project";
import type { ChangeProgress } from "./notes";

export function progressIn({ name, changes }: ProjectView): ChangeProgress[] {
  return changes.map(({ change, phase, evidence, record: { created } }) => {
    return { project: name, change: change.id, title: change.title, phase, evidence, created, ...progressOf(change) };
  });
}
