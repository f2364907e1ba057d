// A person edits a project's rules. The CLI does not lead here.
import { rulesIn, ruleTexts, writeRules, type RuleTexts } from "../../protocol/artifacts/rule-fences";
import { isUnlikelyPath, ruleOf } from "../../protocol/artifacts/rule-line";
import { refusal } from "../../protocol/refusal";
import { RULE_IS_PATH } from "../../protocol/refusals/faults";
import { RULES_CHANGED } from "../../protocol/refusals/plans";
import { readArtifact } from "../../store/projects/artifacts";
import type { Project } from "../../store/projects/project";
import { loadRules, notePersonsWord } from "../../store/projects/rules";
import { tellAgent } from "../../store/sessions/inbox";
import { transact } from "../transaction";
import { scaffold } from "./register";

/** The rules that hold, as the fences have them or should. */
export function rulesToEdit(project: Project): RuleTexts {
  const { never, checks, isKept } = loadRules(project);
  return isKept ? { never: never.join("\n"), verify: checks.join("\n") } : ruleTexts(readArtifact(project, "spec.md"));
}

/** `shown` is what the person began with. Sessions hear of the new prohibitions. */
export function saveRules(given: Project, shown: RuleTexts, typed: RuleTexts): Promise<void> {
  return transact(given, undefined, (transaction) => {
    const { project } = transaction;
    const present = rulesToEdit(project);
    if (present.never !== shown.never || present.verify !== shown.verify) throw refusal(RULES_CHANGED);
    const added = rulesIn(typed).never.filter((line) => !rulesIn(present).never.includes(line));
    const rule = added.find((line) => isUnlikelyPath(ruleOf(line)));
    if (rule !== undefined) throw refusal(RULE_IS_PATH, { rule });
    scaffold(project);
    transaction.edit("spec.md", (text) => writeRules(text, typed));
    notePersonsWord(project, "rules");
    const text = ["The person has added to what is never written or run here:", ...added].join("\n");
    if (added.length > 0) tellAgent(project, { text, wakes: "nobody", withoutStep: true });
  });
}
