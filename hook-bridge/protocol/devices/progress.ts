import { progressOf } from "../plan/change";
import type { ChangeView, ProjectView } from "../views/project";
import { idleWay } from "../views/starting";
import type { ChangeProgress } from "./notes";

export function progressIn(view: ProjectView): ChangeProgress[] {
  return view.changes.map((state) => {
    const { change, phase, evidence, record } = state;
    const about = { project: view.name, change: change.id, title: change.title, created: record.created };
    return { ...about, phase, evidence, ...progressOf(change), way: wayOf(view, state) };
  });
}

function wayOf(view: ProjectView, state: ChangeView): ChangeProgress["way"] {
  const { kind, session } = idleWay(view, state) ?? {};
  return kind === undefined || kind === "held" || kind === "busy" ? undefined : { kind, agent: session?.agent };
}
