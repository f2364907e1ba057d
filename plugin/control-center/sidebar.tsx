import type { WorkspaceLeaf } from "obsidian";
import type { VNode } from "preact";
import type { Control } from "../control";
import { HealthWarning } from "../setup/health";
import { WORDS } from "../strings";
import { Banner, Button, IconButton } from "../ui/components";
import { useClock, useNews } from "../ui/hooks";
import { PaceView } from "../ui/view";
import { Inbox } from "./inbox";
import { SIDEBAR_ICON, SIDEBAR_VIEW } from "./open-sidebar";
import { ProjectSection } from "./project-section";
import { newProject } from "./repository/dialogs";
import { TEXT } from "./strings";

/** With more projects than this, only those that need attention start unfolded. */
const FEW_PROJECTS = 8;

export class Sidebar extends PaceView {
  constructor(leaf: WorkspaceLeaf, control: Control) {
    super(leaf, control, "pace-sidebar");
  }

  getViewType(): string {
    return SIDEBAR_VIEW;
  }

  getDisplayText(): string {
    return WORDS.title;
  }

  getIcon(): string {
    return SIDEBAR_ICON;
  }

  onload(): void {
    const { control } = this;
    this.draw(
      <>
        <div>
          <HealthWarning control={control} />
        </div>
        <Inbox control={control} />
        <Projects control={control} />
      </>,
    );
  }
}

function Projects({ control }: { control: Control }): VNode {
  const { ready, problem } = control.projects;
  const all = control.projects.all();
  useNews(control.projects);
  // "5 minutes ago" grows old by itself.
  const now = useClock(60_000);
  return (
    <>
      <div class="pace-heading">
        <h2>{WORDS.projects}</h2>
        <IconButton icon="folder-plus" label={TEXT.newProject} onClick={() => newProject(control)} />
      </div>
      {problem !== undefined && <Banner tone="error" text={problem} />}
      {!ready && <div class="pace-line">{WORDS.readingProjects}</div>}
      {ready && problem === undefined && all.length === 0 && (
        <div class="pace-empty">
          <p>{TEXT.noProjects}</p>
          <Button onClick={() => newProject(control)}>{TEXT.newProject}</Button>
        </div>
      )}
      {all.map((project) => (
        <ProjectSection key={project.name} {...{ control, project, now }} few={all.length <= FEW_PROJECTS} />
      ))}
    </>
  );
}
