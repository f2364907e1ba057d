// What a project's rules say of its changes.
import { ruleFaults } from "../../protocol/artifacts/rule-fences";
import { groupBy } from "../../protocol/group-by";
import type { Fault } from "../../protocol/plan/change";
import { missingChecks } from "../../protocol/plan/standing-checks";
import { isRefusal, stated, statementOf, unlessRefused } from "../../protocol/refusal";
import { LACKS_CHECK, RULES_KEPT } from "../../protocol/refusals/faults";
import { ruleAgainstFile } from "../../protocol/rules/never/files";
import { awaitsApproval, type StagedChange } from "../../protocol/rules/phase";
import type { Flag } from "../../protocol/schemas/flag";
import type { WorkSummary } from "../../protocol/schemas/summary";
import { raise } from "../../protocol/work/flags/wording";
import { PLATFORM } from "../files/disk";
import { artifactPath, readArtifact } from "../projects/artifacts";
import type { Project } from "../projects/project";
import { loadRules } from "../projects/rules";

/** One for each rule that the work breaks. With rules that cannot be read, `faultsOfRules` says so. */
export function ruleFlags(project: Project, { files }: WorkSummary): Flag[] {
  const paths = [...new Set(files.flatMap(({ path, renamedFrom }) => [path, renamedFrom ?? path]))];
  const never = (paths.length > 0 && unlessRefused(() => loadRules(project).never)) || [];
  const byRule = groupBy(never.length > 0 ? paths : [], (path) => ruleAgainstFile(never, path, PLATFORM) ?? "");
  return [...byRule].flatMap(([rule, names]) =>
    rule ? raise("against-rule", { file: names[0], names: [rule, ...names] }) : [],
  );
}

export function faultsOfRules(project: Project, changes: StagedChange[]): Fault[] {
  const file = artifactPath(project, "spec.md");
  try {
    const { checks, isKept } = loadRules(project);
    // A plan that was typed or edited by hand has not been through a submission.
    const lacking = changes
      .filter((state) => awaitsApproval(state) && !state.record.unplanned)
      .flatMap(({ change }) => {
        const [check] = missingChecks(change.checks, checks);
        return check === undefined ? [] : { change: change.id, ...stated(LACKS_CHECK, { id: change.id, check }) };
      });
    const faults = [
      ...(isKept ? [stated(RULES_KEPT)] : []),
      ...ruleFaults(readArtifact(project, "spec.md")),
      ...lacking,
    ];
    return faults.map((fault) => ({ ...fault, file }));
  } catch (error) {
    if (isRefusal(error)) return [{ file, ...statementOf(error) }];
    throw error;
  }
}
