// A project's rules hold under any plan, and wherever the gate is lifted.
// Where the store is broken they deny nothing: the shell stays open for repairs, and the gate itself denies code.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { within } from "../../protocol/paths";
import { unlessRefused } from "../../protocol/refusal";
import { namedPaths, ruleAgainstFile } from "../../protocol/rules/never/files";
import type { SimpleCommand } from "../../protocol/shell/effects";
import { clip } from "../../protocol/words";
import type { Write } from "../../protocol/write";
import { PLATFORM, realPath } from "../../store/files/disk";
import { isLinked, type Project } from "../../store/projects/project";
import { loadRules } from "../../store/projects/rules";
import { projectTarget } from "../../store/projects/targets";
import type { Call } from "../call";
import type { Verdict } from "../verdict";

/** They cover prose and what git ignores too, and never the project's own artifacts. */
export function denyForbiddenWrite(call: Call, { path, how, folder }: Write): Verdict | undefined {
  const found = unlessRefused(() => call.findFile(path));
  if (found?.activation !== "on" || !isLinked(found.site.project)) return undefined;
  const { site } = found;
  const file = within(site.checkout, path, PLATFORM);
  if (!file || projectTarget(site, path).kind === "artifact") return undefined;
  const { never } = loadRules(site.project);
  const isInside = (named: string): boolean => named.startsWith(`${file}/`) && existsSync(join(site.checkout, named));
  const below = folder && how === "remove" ? namedPaths(never).find((named) => isInside(named.path)) : undefined;
  // An exception may allow what is about to be written into a folder.
  const rule = folder && how !== "remove" && existsSync(path) ? undefined : ruleAgainstFile(never, file, PLATFORM);
  return denialBy(site.project, rule ?? below?.line, `${clip(file, 200)} is never written`);
}

/** A command goes by the rules of the project that it runs in, or else by those of the session's. */
export async function denyForbiddenCommand(call: Call, commands: SimpleCommand[]): Promise<Verdict | undefined> {
  for (const cwd of new Set(commands.map((command) => command.cwd))) {
    const ruled = unlessRefused(() => {
      const found = cwd === call.cwd ? undefined : call.find(realPath(cwd));
      const project = (found?.activation === "on" ? found.site : call.active())?.project;
      return project && { project, never: loadRules(project).never };
    });
    if (!ruled?.never.length) continue;
    const { ruleAgainstCommands } = await import("../../store/repository/shell-effects");
    const rule = ruleAgainstCommands(
      ruled.never,
      commands.filter((command) => command.cwd === cwd),
    );
    if (rule !== undefined) return denialBy(ruled.project, rule, "This command is never run");
  }
}

function denialBy(project: Project, rule: string | undefined, lead: string): Verdict | undefined {
  if (rule === undefined) return undefined;
  const reason = `PACE: ${lead} here, by the rule "${clip(rule, 300)}" in spec.md. No plan lifts it. Do the work within the rule, or tell the person why you cannot.`;
  return { decision: "deny", reason, about: { project } };
}
