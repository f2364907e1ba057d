// What the person types to read and take back the work, and to allow small work with no plan.
import { adopt } from "../../actions/projects/adopt";
import { filesOf, findFor, isOfAnotherBranch } from "../../actions/work/history";
import type { Reversed } from "../../actions/work/reversal";
import { fileUnplanned } from "../../actions/work/small-work";
import { redo, undo } from "../../actions/work/undo";
import { clockOf } from "../../protocol/dates";
import { namedFlags } from "../../protocol/messages/shown-change";
import { readTaskId } from "../../protocol/plan/change";
import { isRefusal } from "../../protocol/refusal";
import { HAS_FOUND_WRITES, REDO_CONFLICTS } from "../../protocol/refusals/work";
import { LONGEST_LEAVE_MS, QUICK_LIMIT_TEXT } from "../../protocol/rules/leave";
import type { Leave } from "../../protocol/schemas/session";
import { isWrite } from "../../protocol/schemas/work";
import { clip, listOf } from "../../protocol/words";
import { patchOf } from "../../protocol/work/patch";
import { log } from "../../store/projects/log";
import type { Project, Site } from "../../store/projects/project";
import { LOG_FOLDERS, logPath, readWorkLog } from "../../store/work/work-log";
import { Call } from "../call";
import { EnglishRefusal } from "../english-refusal";
import { tell } from "../verdict";
import { idAndText, printForPerson, type TypedCommand } from "./typed-command";

const LONGEST_DIFF = 20_000;

export const diffTyped: TypedCommand = {
  operands: "[ID]",
  readOnly: true,
  async run(call, { project }, text) {
    const found = findFor(project, call.id, await meantBy(call, project, text));
    const patch = patchOf(filesOf(project, found, { task: taskIdIn(text) }));
    const rest =
      patch.length > LONGEST_DIFF ? `\n\nCut short. Obsidian has all of it, and so has \`pace diff ${found.id}\`.` : "";
    const { flags, others = [] } = found.work;
    const also = others.length > 0 ? [`Also changed, by others: ${listOf(others, 20)}.`] : [];
    const head = [`${found.id} ${found.plan.title}`, ...namedFlags(flags), ...also].join("\n");
    return printForPerson(`${head}\n\n${clip(patch, LONGEST_DIFF) || "It has changed no file."}${rest}`);
  },
};

export const undoCommand: TypedCommand = {
  operands: "[ID | T-NNN] [own | all]",
  async run(call, { project }, typed) {
    const [, text = typed, word] = /^(.*?)(?:^|\s+)(own|all)$/is.exec(typed) ?? [];
    const meant = await meantBy(call, project, text);
    const { leave } = call.session;
    // The person means what was written under that leave, and earlier work is not to go in its place.
    if (text === "" && leave?.project === project.name && leave.since > lastWritten(project, meant.id)) {
      throw new EnglishRefusal(
        `This session has written nothing since /pace ${leave.kind}. To undo earlier work, name it: /pace undo ID.`,
      );
    }
    const found = word === undefined ? undefined : word.toLowerCase() === "all" ? "all" : [];
    try {
      const undone = await undo(project, { ...meant, found, door: "command", session: call.id });
      call.transitions.noteUndo(undone.id);
      const paths = found === "all" ? [] : [...new Set(undone.found.map(({ path }) => path))];
      const left = paths.length > 0 ? ` What changed while a command ran is left in ${listOf(paths, 20)}.` : "";
      return `Undid ${taskIdIn(text) ?? undone.id}. ${reversedText(undone)}${left} /pace redo brings it back.`;
    } catch (error) {
      if (!isRefusal(error) || error.sentence?.code !== HAS_FOUND_WRITES.code) throw error;
      const command = `/pace undo ${text}`.trim();
      return printForPerson(
        `PACE: ${error.message}\n\`${command} own\` leaves those edits, and \`${command} all\` takes them back too.`,
      );
    }
  },
};

export const redoCommand: TypedCommand = {
  async run(call, { project }, text) {
    const id = idAndText(text).id ?? call.session.undid;
    const redone = await redo(project, { id, door: "command", session: call.id });
    const { conflicts: files, copies = [] } = redone;
    const left = files.length > 0 ? ` ${REDO_CONFLICTS.en({ files, copies })}` : "";
    return `Brought back what was undone in ${redone.id}. ${reversedText(redone)}${left}`;
  },
};

export const quickCommand: TypedCommand = {
  operands: "REQUEST",
  async run(call, site, request) {
    if (request === "") throw new EnglishRefusal("Say what to fix: /pace quick Fix the typo in the login message.");
    await giveLeave(call, site, "quick", request);
    return tell(
      `PACE: The person approved their request as a small fix, for this turn: at most ${QUICK_LIMIT_TEXT}. Make it now. It needs no plan and no \`pace\` command.`,
      `PACE: One small fix is approved for this turn: at most ${QUICK_LIMIT_TEXT}.`,
    );
  },
};

export const exploreCommand: TypedCommand = {
  operands: "[REQUEST]",
  async run(call, site, request) {
    const until = clockOf(new Date(await giveLeave(call, site, "explore", request)));
    return tell(
      "PACE: The person opened the gate for this session to explore. It needs no plan and no `pace` command. What you write is recorded, and they may undo it.",
      `PACE: This session may write with no plan until ${until}, an approval or /pace resume. /pace undo takes its writes back.`,
    );
  },
};

async function giveLeave(call: Call, site: Site, kind: Leave["kind"], request: string): Promise<number> {
  if (call.id === undefined) throw new EnglishRefusal("This needs a session.");
  const project = await adopt(site.project, true);
  await fileUnplanned(project, call.id);
  const since = Date.now();
  const until = since + LONGEST_LEAVE_MS;
  call.transitions.startLeave({ kind, project: project.name, since, until, request: clip(request, 2000) });
  log(call.places, project, { kind: "release", message: `/pace ${kind} ${request}`.trim(), session: call.id });
  return until;
}

/** Without an argument, the session's own change or the small work that it has filed, whichever was written last. */
async function meantBy(call: Call, project: Project, text: string): Promise<{ id?: string; task?: string }> {
  if (call.id !== undefined && call.caller.attended) await fileUnplanned(project, call.id);
  const [task, { id, text: rest }] = [taskIdIn(text), idAndText(text)];
  if (rest !== "" && !task) throw new EnglishRefusal(`"${clip(rest, 60)}" is neither a change's ID nor a task's.`);
  if (task ?? id) return { id, task };
  const { filed, changes } = call.afresh().session;
  const own = changes?.[project.name];
  const latest = lastWritten(project, filed?.id) > lastWritten(project, own) ? filed?.id : own;
  return { id: isOfAnotherBranch(project, latest) ? undefined : latest };
}

function lastWritten(project: Project, id: string | undefined): number {
  const log = id === undefined ? [] : LOG_FOLDERS.flatMap((folder) => readWorkLog(logPath(project, folder, id)));
  return log.findLast(isWrite)?.at ?? 0;
}

function taskIdIn(text: string): string | undefined {
  return readTaskId(idAndText(text).text);
}

function reversedText({ files, moves, unkept, unmoved }: Reversed): string {
  const verbs = { added: "restored", modified: "changed", deleted: "removed" };
  const done = [
    ...files.map(({ path, status }) => `${path} (${verbs[status]})`),
    ...moves.map(({ from, to }) => `${from} (moved to ${to})`),
  ];
  return [
    `Files: ${listOf(done, 30) || "none"}.`,
    unkept.length > 0 && `Left, since what was there before is not kept: ${listOf(unkept, 20)}.`,
    unmoved.length > 0 && `Not moved back, since the earlier place is taken: ${listOf(unmoved, 20)}.`,
  ]
    .filter(Boolean)
    .join(" ");
}
