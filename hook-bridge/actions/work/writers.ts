// Which of the open calls a file's change is put down to.
import { join } from "node:path";
import { within } from "../../protocol/paths";
import { isListed } from "../../protocol/plan/scope";
import { allowsCode } from "../../protocol/rules/gate";
import type { Settings } from "../../protocol/schemas/settings";
import { readGateState } from "../../store/changes/changes";
import { PLATFORM } from "../../store/files/disk";
import type { Site } from "../../store/projects/project";
import { readSession } from "../../store/sessions/sessions";
import type { OpenCall } from "../../store/work/calls";
import { hasPartIn } from "../../store/work/survey";
import type { Writer } from "./intend";

/** A file tool ends within moments, unless it waits at a prompt or was refused. */
const LONGEST_EDIT_MS = 10_000;
const ONLY_CHECKS = /\b(?:tests?|pytest|vitest|jest|lint|verify)\b/;

export interface OpenWriter extends Writer {
  call: OpenCall;
  /** `isWhole` says that the file was made or removed. */
  names: (file: string, isWhole: boolean) => boolean;
}

export function callsIn({ project, checkout }: Site, calls: OpenCall[]): OpenCall[] {
  return calls.filter(({ session, edits, command }) => {
    if (!command) return edits.some(({ intended }) => intended.checkout === checkout);
    const { checkouts } = command;
    return checkouts.length > 0
      ? checkouts.includes(checkout)
      : readSession(project.places, session).project === project.name;
  });
}

export function filesIn(checkout: string, paths: string[]): string[] {
  return paths.flatMap((path) => within(checkout, path, PLATFORM) || []);
}

export function writerOf(site: Site, settings: Settings, call: OpenCall): OpenWriter {
  const { session, teammate, edits, command } = call;
  const paths = command?.files ?? edits.map(({ intended }) => join(intended.checkout, intended.file));
  const [files, folders] = [paths, command?.folders ?? []].map((list) => new Set(filesIn(site.checkout, list)));
  return {
    ...{ site, settings, session, teammate, call },
    gateState: readGateState(site.project, settings, readSession(site.project.places, session)),
    names: (file, isWhole) => !!files?.has(file) || (isWhole && !!folders && hasPartIn(folders, file)),
  };
}

/** Undefined if none of them could have written it. */
export function likeliestWriter(writers: OpenWriter[], file: string, isWhole: boolean): OpenWriter | undefined {
  const able = writers.filter((writer) => writer.names(file, isWhole) || writesUnnamed(writer.call));
  const signs: ((writer: OpenWriter) => boolean)[] = [
    ({ call }) => call.command !== undefined || Date.now() - call.at < LONGEST_EDIT_MS,
    ({ names }) => names(file, isWhole),
    ({ call }) => !ONLY_CHECKS.test(call.command?.name ?? ""),
    ({ gateState: { bound } }) => isListed(bound?.change.scope ?? [], file, PLATFORM),
    ({ gateState: { bound } }) => bound !== undefined && allowsCode(bound),
  ];
  const likeliest = signs.reduce((left, sign) => (left.length > 1 && left.some(sign) ? left.filter(sign) : left), able);
  return likeliest.toSorted((one, other) => other.call.at - one.call.at)[0];
}

function writesUnnamed({ command }: OpenCall): boolean {
  return command !== undefined && (command.opaque || command.routine.length > 0);
}
