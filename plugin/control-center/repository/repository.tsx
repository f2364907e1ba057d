// What the sidebar says of where a project's code is.
import type { VNode } from "preact";
import { baseName } from "../../../hook-bridge/protocol/paths";
import type { ProjectView, WorktreeView } from "../../../hook-bridge/protocol/views/project";
import type { ProjectProps } from "../../control";
import { WORDS } from "../../strings";
import { Banner, Button, Icon } from "../../ui/components";
import { linkRepository } from "./dialogs";
import { TEXT } from "./strings";

export function Repository({ control, project }: ProjectProps): VNode {
  const { root, remote } = project;
  if (root === undefined) {
    return (
      <Banner tone="info" text={whyUnlinked(project)}>
        <Button onClick={() => linkRepository(control, project)}>{TEXT.link}</Button>
      </Banner>
    );
  }
  return (
    <div class="pace-line pace-place">
      <Icon name="folder-git-2" />
      <div>
        {remote !== undefined && <div>{remote}</div>}
        <div>{root}</div>
      </div>
    </div>
  );
}

export function whyUnlinked({ awayFrom }: ProjectView): string {
  return awayFrom === undefined ? TEXT.unlinked : TEXT.away(awayFrom);
}

/** The main checkout is the project's own folder, so its branch says enough. */
export function Worktrees({ worktrees }: { worktrees: WorktreeView[] }): VNode[] {
  return worktrees.flatMap(({ folder, isMain, branch, exists }) => {
    const place = isMain || baseName(folder) === branch ? undefined : baseName(folder);
    const text = [branch, place, exists ? undefined : WORDS.removed].filter(Boolean).join(" · ");
    if (text === "") return [];
    return (
      <span class="pace-facts pace-worktree" title={folder}>
        <Icon name={isMain ? "git-branch" : "git-fork"} />
        {text}
      </span>
    );
  });
}
