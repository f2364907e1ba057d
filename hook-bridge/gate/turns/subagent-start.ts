// A subagent starts with none of its parent's context.
import { specSections } from "../../protocol/artifacts/spec";
import { assembleBrief, nested } from "../../protocol/messages/brief";
import { answerText } from "../../protocol/messages/review";
import { rulesPart } from "../../protocol/messages/rules";
import { taskText } from "../../protocol/messages/whole-plan";
import { currentTask } from "../../protocol/plan/change";
import { guidance } from "../../protocol/rules/answers";
import { allowsCode } from "../../protocol/rules/gate";
import type { StagedChange } from "../../protocol/rules/phase";
import { clip } from "../../protocol/words";
import { artifactPath, readArtifact } from "../../store/projects/artifacts";
import { loadRules } from "../../store/projects/rules";
import type { Call } from "../call";
import { PASS, tell, type Verdict } from "../verdict";

/** It is told nothing while the session has no approved change, since it can then only read. */
export function subagentStarts(call: Call): Verdict {
  const site = call.active();
  const bound = site && call.gateState(site.project).bound;
  if (!site || !bound || !allowsCode(bound)) return PASS;
  const prohibitions = specSections(readArtifact(site.project, "spec.md")).filter(({ prohibits }) => prohibits);
  return tell(
    assembleBrief(
      [
        { title: "", path: "`pace show`", share: 5000, items: assignmentLines(bound) },
        rulesPart({ ...loadRules(site.project), checks: [] }, artifactPath(site.project, "spec.md")),
        {
          title: "What the specification forbids",
          path: artifactPath(site.project, "spec.md"),
          share: 3000,
          items: prohibitions.map(({ text }) => nested(text)),
        },
      ],
      call.agent.textSize,
    ),
  );
}

function assignmentLines({ change, record }: StagedChange): string[] {
  const { id, title, tasks, scope, detail } = change;
  const started = tasks.filter(({ status }) => status === "/");
  const next = started.length === 0 ? currentTask(change) : undefined;
  return [
    `PACE: You work under approved ${id} "${title}". Submit no plan of your own; \`pace show\` prints this one.`,
    `Scope: ${scope.join(", ") || "any file"}`,
    ...started.map((task) => `Under way:\n${taskText(task)}`),
    next ? `Up next:\n${taskText(next)}` : "",
    ...guidance(record).map((answer) => answerText(id, answer)),
    clip(detail, 1500),
  ].filter(Boolean);
}
