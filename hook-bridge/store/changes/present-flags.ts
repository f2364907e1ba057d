// The flags that can come and go with no new line in a change's log, and so are never cached.
import { join } from "node:path";
import type { ChangeState } from "../../protocol/rules/phase";
import type { Flag } from "../../protocol/schemas/flag";
import { runFlags, type RunFacts } from "../../protocol/work/flags/run-flags";
import { raise } from "../../protocol/work/flags/wording";
import { isFile } from "../files/disk";
import type { Project } from "../projects/project";
import { ignoredAmong } from "../repository/ignored";
import { ruleFlags } from "./rule-facts";

export function presentFlags(project: Project, state: RunFacts & Pick<ChangeState, "work">): Flag[] {
  const written = new Map(state.work.ignored?.map(({ checkout, file }) => [join(checkout, file), file]));
  const names = [...ignoredAmong([...written.keys()].filter(isFile), project.places.home)].flatMap(
    (path) => written.get(path) ?? [],
  );
  return [
    ...ruleFlags(project, state.work),
    ...(names.length > 0 ? [raise("source-ignored", { names: [...new Set(names)] })] : []),
    ...runFlags(state),
  ];
}
