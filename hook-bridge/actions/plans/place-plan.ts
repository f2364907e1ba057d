// Spells a plan's scope and checks from its checkout's root, with the project's own checks, so that the person sees what they will mean.
import { existsSync } from "node:fs";
import { isAbsolute, join } from "node:path";
import { joinRelative, within } from "../../protocol/paths";
import type { Plan } from "../../protocol/plan/change";
import type { Draft } from "../../protocol/plan/draft";
import { sameList } from "../../protocol/plan/meaning";
import { checksFromRoot, scopeFromRoot } from "../../protocol/plan/start-folder";
import { listOf } from "../../protocol/words";
import { PLATFORM } from "../../store/files/disk";
import type { Site } from "../../store/projects/project";
import { withStandingChecks } from "./standing-checks";

/** `startedIn` is the agent's folder, as a real path. `earlier` is the plan that the draft revises. */
export function placePlan(draft: Draft, site: Site, startedIn: string | undefined, earlier?: Plan): Draft {
  const { checkout, project } = site;
  const fromRoot = (path: string): string | undefined =>
    within(checkout, path, PLATFORM) ?? within(project.root, path, PLATFORM);
  const start = {
    folder: (startedIn && fromRoot(startedIn)) ?? "",
    exists: (path: string) => existsSync(join(checkout, path)),
  };
  // The file tools take absolute paths, so a model lists them too.
  const scope = scopeFromRoot(draft.scope, start, earlier?.scope ?? []).map(
    (entry) => (isAbsolute(entry) && fromRoot(entry)) || entry,
  );
  const staysPut = start.folder === "" || (earlier && sameList(earlier.checks, draft.checks));
  const checks = staysPut ? draft.checks : checksFromRoot(draft.checks, start);
  return withStandingChecks(project, { ...draft, scope, checks });
}

/** What to tell the agent of entries that no approval can cover. */
export function outsideNotice({ scope }: Plan, { checkout }: Site): string | undefined {
  const outside = scope.filter((entry) => {
    if (!isAbsolute(entry)) return /^(?:\.\.|~)(?:\/|$)/.test(joinRelative("", entry));
    // `/src/**` is spelled from the checkout's root.
    const [top = ""] = entry.split("/").filter(Boolean);
    return !entry.startsWith("/") || (existsSync(`/${top}`) && !existsSync(join(checkout, top)));
  });
  if (outside.length === 0) return undefined;
  return `Outside this repository, so no approval of this plan covers it: ${listOf(outside)}. Code in another repository needs a plan of its own, submitted there.`;
}
