import type { VNode } from "preact";
import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import { DAY_MS } from "../../hook-bridge/protocol/dates";
import type { ProjectView } from "../../hook-bridge/protocol/views/project";
import { isPresent } from "../../hook-bridge/protocol/views/sessions";
import { listOf } from "../../hook-bridge/protocol/words";
import type { ProjectProps } from "../control";
import { ago } from "../language";
import { NotesPanel } from "../notes/notes-panel";
import { StartWork } from "../starting/queue";
import { Badge, Banner, Button, Icon, IconButton } from "../ui/components";
import { useClock } from "../ui/hooks";
import { showMenu, type MenuEntry } from "../ui/menu";
import { PhaseBadge } from "../ui/progress";
import { HistoryRow } from "./history/history-view";
import { ChangeList } from "./order/change-list";
import { PROJECT_ACTIONS, type ProjectAction } from "./project-actions";
import { ProjectFaults } from "./project-faults";
import { Repository } from "./repository/repository";
import { Sessions } from "./sessions";
import { TEXT } from "./strings";

/** A vault may have hundreds, so each is drawn again only for news of its own, or as `now` moves on. */
export function ProjectSection({ control, project, few, now }: ProjectProps & { few: boolean; now: number }): VNode {
  const { name, on, sessions, faults, pausedUntil } = project;
  const lively = sessions.some(isPresent) || faults.some(({ blocking }) => blocking) || pausedUntil !== undefined;
  const [open = on && (few || lively), setOpen] = useState<boolean>();
  return useMemo(
    () => (
      <section class="pace-project" data-project={name}>
        <div class="pace-project-header">
          <Button class="pace-row pace-project-name" aria-expanded={open} onClick={() => setOpen(!open)}>
            <Icon name={open ? "chevron-down" : "chevron-right"} />
            <span class="pace-title">{name}</span>
            {badgeOf(project, open)}
          </Button>
          <IconButton
            icon="ellipsis"
            label={TEXT.actionsOf(name)}
            onClick={({ currentTarget }) => showMenu(menuOf({ control, project }), currentTarget)}
          />
        </div>
        {open && <Body control={control} project={project} />}
      </section>
    ),
    [project, open, open && now],
  );
}

function badgeOf({ root, on, pausedUntil, changes }: ProjectView, open: boolean): VNode | undefined {
  const first = changes.find(({ wait }) => !wait) ?? changes[0];
  if (root === undefined) return <Badge text={TEXT.notLinked} />;
  if (!on) return <Badge text={TEXT.off} />;
  if (pausedUntil) return <Badge tone="warning" text={TEXT.paused} />;
  return first && !open ? <PhaseBadge state={first} /> : undefined;
}

function menuOf({ control, project }: ProjectProps): MenuEntry[] {
  const fitting = Object.values<ProjectAction>(PROJECT_ACTIONS).filter(({ fits }) => fits(project));
  return fitting.map((action) => ({ ...action, run: () => action.run(control, project) }));
}

function Body(props: ProjectProps): VNode {
  const { control, project } = props;
  const { name, changes, events, pausedUntil } = project;
  const strays = events.filter(({ kind, at }) => kind === "stray" && Date.now() - at < DAY_MS);
  const files = [...new Set(strays.flatMap((stray) => stray.files ?? []))];
  return (
    <div class="pace-project-body">
      <Repository {...props} />
      {pausedUntil !== undefined && <Pause {...props} until={pausedUntil} />}
      <ProjectFaults {...props} />
      {strays[0] && <Banner tone="warning" text={TEXT.stray(listOf(files, 4), ago(strays[0].at))} />}
      <ChangeList {...props} />
      {changes.length === 0 && <div class="pace-line">{TEXT.noChanges}</div>}
      <Sessions {...props} />
      <StartWork {...props} />
      <HistoryRow control={control} project={name} />
      <NotesPanel {...props} />
    </div>
  );
}

function Pause({ control, project, until }: ProjectProps & { until: number }): VNode {
  const { resume } = PROJECT_ACTIONS;
  const seconds = Math.max(0, Math.ceil((until - useClock(1000)) / 1000));
  useLayoutEffect(() => void (seconds === 0 && control.projects.refresh(project.name)), [seconds]);
  return (
    <Banner tone="warning" text={TEXT.pausedFor}>
      <span class="pace-countdown" role="timer">
        {`${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`}
      </span>
      <Button onClick={() => resume.run(control, project)}>{resume.name}</Button>
    </Banner>
  );
}
