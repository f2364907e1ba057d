// Typed commands that take the gate out of the way, and put it back.
import { adopt } from "../../actions/projects/adopt";
import { recoverRecords } from "../../actions/projects/recover";
import { pause, resume, switchProject } from "../../actions/projects/switches";
import { fileUnplanned } from "../../actions/work/small-work";
import { clockOf } from "../../protocol/dates";
import { leaveIn } from "../../protocol/rules/leave";
import { listOf } from "../../protocol/words";
import { EnglishRefusal } from "../english-refusal";
import type { TypedCommand } from "./typed-command";

export const pauseCommand: TypedCommand = {
  operands: "[minutes]",
  async run(call, { project }, text) {
    return `The gate is paused until ${clockOf(new Date(await pause(project, minutesOf(text), call.id)))}.`;
  },
};

export const resumeCommand: TypedCommand = {
  async run(call, { project }) {
    const wasExploring = leaveIn(call.session, project.name, Date.now()) !== undefined;
    call.transitions.endLeave();
    if (call.id !== undefined) await fileUnplanned(project, call.id);
    await resume(project, call.id);
    return wasExploring ? "Code needs a plan again." : "The pause is over.";
  },
};

export const enableCommand: TypedCommand = {
  worksWhenOff: true,
  async run({ places }, { project }) {
    await switchProject(project, true);
    await adopt(project, places.vault !== undefined);
    return `PACE is on in ${project.name}.`;
  },
};

export const disableCommand: TypedCommand = {
  worksWhenOff: true,
  async run(_, { project }) {
    await switchProject(project, false);
    return `PACE is off in ${project.name}.`;
  },
};

export const recoverCommand: TypedCommand = {
  worksWhenOff: true,
  async run({ places }) {
    return `The earlier records of ${listOf(await recoverRecords(places), 10)} are back.`;
  },
};

/** "45", "45m", "45 minutes", "2h". */
function minutesOf(text: string): number | undefined {
  if (text === "") return undefined;
  const [, number, unit] = /^(\d+(?:\.\d+)?)\s*(?:(h)(?:ours?|rs?)?|m(?:in(?:ute)?s?)?)?$/i.exec(text) ?? [];
  if (number === undefined)
    throw new EnglishRefusal("Give the pause in minutes or hours: /pace pause 45, or /pace pause 2h.");
  return Number(number) * (unit ? 60 : 1);
}
