// What a person can do to a project. Its menu and the command palette both offer this list.
import { paceFences } from "../../hook-bridge/protocol/plan/plan-text";
import { isGated, markerOnly, type ProjectView } from "../../hook-bridge/protocol/views/project";
import type { Control } from "../control";
import { newRequest } from "../starting/new-request";
import { hasQueuedWork, runQueue } from "../starting/queue";
import { TEXT as STARTING_TEXT } from "../starting/strings";
import { typedLines } from "../typed-lines";
import { ask } from "../ui/prompts";
import { editRules } from "../ui/rules";
import { RULES_TEXT } from "../ui/rules-strings";
import { confirmMarked } from "./confirm-marked";
import { IMPORT_TEXT, importPlan } from "./import-plan";
import { approveTogether, waitingPlans } from "./order/approve-together";
import { TEXT as ORDER_TEXT } from "./order/strings";
import { linkRepository, renameProject, unlinkRepository } from "./repository/dialogs";
import { TEXT as REPOSITORY_TEXT } from "./repository/strings";
import { TEXT } from "./strings";

export interface ProjectAction {
  name: string;
  icon: string;
  fits: (project: ProjectView) => boolean;
  /** Whatever opens the gate or starts an agent asks first: a program can run a command. */
  run: (control: Control, project: ProjectView) => unknown;
}

const isLinked = ({ root }: ProjectView): boolean => root !== undefined;
/** Artifacts that sit in a repository belong to it, and to no other. */
const isApart = ({ root, artifacts }: ProjectView): boolean => root !== artifacts;

export const PROJECT_ACTIONS = {
  "new-request": { name: STARTING_TEXT.newRequest, icon: "send", fits: isGated, run: newRequest },
  "run-queue": { name: STARTING_TEXT.runQueue, icon: "list-start", fits: hasQueuedWork, run: runQueue },
  "new-change": { name: TEXT.newChange, icon: "plus", fits: isGated, run: newChange },
  "import-plan": { name: IMPORT_TEXT.title, icon: "import", fits: isGated, run: importPlan },
  "open-tasks": {
    name: TEXT.openTasks,
    icon: "file-text",
    fits: ({ vaultFolder }) => vaultFolder !== undefined,
    run: ({ app }, { vaultFolder }) => app.workspace.openLinkText(`${vaultFolder}/task.md`, ""),
  },
  "edit-rules": { name: RULES_TEXT.edit, icon: "shield", fits: isLinked, run: editRules },
  "approve-together": {
    name: ORDER_TEXT.approveTogether,
    icon: "check-check",
    fits: (project) => isGated(project) && waitingPlans(project).length > 1,
    run: approveTogether,
  },
  "confirm-marked": {
    name: TEXT.confirm,
    icon: "list-checks",
    fits: (project) => isGated(project) && markerOnly(project).length > 0,
    run: confirmMarked,
  },
  "link-repository": {
    name: REPOSITORY_TEXT.link,
    icon: "link",
    fits: (project) => !isLinked(project),
    run: linkRepository,
  },
  "move-into-vault": {
    name: TEXT.move,
    icon: "folder-input",
    fits: ({ vaultFolder }) => vaultFolder === undefined,
    run: move,
  },
  pause: { name: TEXT.pause, icon: "pause", fits: (project) => isGated(project) && !project.pausedUntil, run: pause },
  resume: {
    name: TEXT.resume,
    icon: "play",
    fits: ({ pausedUntil }) => pausedUntil !== undefined,
    run: (control, { name }) => control.act(name, (host) => host.resume(name)),
  },
  "switch-off": { name: TEXT.switchOff, icon: "power-off", fits: isGated, run: switchOff },
  "switch-on": {
    name: TEXT.switchOn,
    icon: "power",
    fits: (project) => isLinked(project) && !project.on,
    run: (control, { name }) => control.act(name, (host) => host.switchProject(name, true)),
  },
  "rename-project": { name: REPOSITORY_TEXT.rename, icon: "pencil", fits: () => true, run: renameProject },
  "relink-repository": {
    name: REPOSITORY_TEXT.relink,
    icon: "link",
    fits: (project) => isLinked(project) && isApart(project),
    run: linkRepository,
  },
  "unlink-repository": {
    name: REPOSITORY_TEXT.unlink,
    icon: "unlink",
    fits: (project) => (project.root ?? project.awayFrom) !== undefined && isApart(project),
    run: unlinkRepository,
  },
} satisfies Record<string, ProjectAction>;

function newChange(control: Control, { name: project }: ProjectView): void {
  ask(control, {
    title: `${TEXT.newChange}: ${project}`,
    fields: {
      title: { label: TEXT.changeTitle },
      why: { label: TEXT.why, rows: 2, optional: true },
      tasks: { label: TEXT.tasks, hint: TEXT.onePerLine, rows: 3 },
      scope: { label: TEXT.scope, hint: TEXT.scopeHint, rows: 2, optional: true },
      checks: { label: TEXT.checks, hint: TEXT.checksHint, rows: 2, optional: true },
    },
    action: TEXT.create,
    async submit({ title, why, tasks, scope, checks }) {
      const boxes = typedLines(tasks).map(
        (task) => `- [ ] ${task.replace(/^(?:(?:[-*+•]|\d+[.)])\s+)?(?:\[ ?\]\s+)?/, "")}`,
      );
      const fences = paceFences({ scope: typedLines(scope), checks: typedLines(checks) });
      const plan = [`# ${title}`, why, boxes.join("\n"), ...fences].join("\n\n");
      const change = await control.act(project, (host) => host.createChange(project, plan));
      await control.openReview({ project, change });
    },
  });
}

function move(control: Control, { name, artifacts }: ProjectView): void {
  ask(control, {
    title: `${TEXT.move}: ${name}`,
    text: TEXT.moveText(artifacts, name),
    action: TEXT.moveAction,
    submit: () => control.act(name, (host) => host.moveIntoVault(name)),
  });
}

function pause(control: Control, { name }: ProjectView): void {
  ask(control, {
    title: `${TEXT.pause}: ${name}`,
    text: TEXT.pauseText,
    fields: { minutes: { label: TEXT.minutes, value: "30" } },
    action: TEXT.pauseAction,
    submit: ({ minutes }) => control.act(name, (host) => host.pause(name, Number(minutes.normalize("NFKC")))),
  });
}

function switchOff(control: Control, { name }: ProjectView): void {
  ask(control, {
    title: `${TEXT.switchOff}: ${name}`,
    text: TEXT.switchOffText,
    action: TEXT.switchOff,
    destructive: true,
    submit: () => control.act(name, (host) => host.switchProject(name, false)),
  });
}
