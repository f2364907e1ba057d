import { sessionWording } from "../actions/wording";
import { catchUpIfAble } from "../actions/work/catch-up";
import { AGENTS } from "../agents/all";
import { EnglishRefusal } from "../gate/english-refusal";
import { installedPlaces } from "../install/layout";
import type { Environment } from "../protocol/environment";
import { doors } from "../protocol/messages/next-step";
import { requirePlanSize } from "../protocol/plan/submission";
import { runtime } from "../runtime/runtime";
import { decode, realPath } from "../store/files/disk";
import { activationOf, governing } from "../store/projects/activation";
import { siteOfPath, type Site } from "../store/projects/project";
import { readSettings } from "../store/projects/settings";

/** A flag with a `value` takes one, which the help calls by that word. */
export type Flags = Record<string, { help: string; value?: string }>;

export interface Command {
  /** What follows the name in the help, without the flags. */
  operands?: string;
  mostOperands: number;
  summary: string;
  more?: string;
  flags?: Flags;
  /** It looks after the install, and so runs whatever state the store is in. */
  isUpkeep?: boolean;
  /** Returns the exit code, or nothing for 0. */
  run(run: CommandRun): Promise<number | void> | number | void;
}

export interface CommandRun {
  /** All that follows `pace`. */
  words: string[];
  operands: string[];
  /** Standard input, once the command has read it. */
  input?: string;
  has(flag: string): boolean;
  value(flag: string): string | undefined;
  env: Environment;
  session: string | undefined;
  /** Holds the running bundle: the installed bridge, or the package's `dist`. */
  ownFolder: string;
  print: (text: string) => void;
  /** The same, to standard error. */
  complain: (text: string) => void;
}

/** Exits 2, with the command's help. */
export class UsageError extends Error {}

/** The folder that the agent started in, if this runs in a session. */
export function startedInOf(env: Environment): string | undefined {
  const started = env.PACE_PROJECT_DIR ?? AGENTS.map((agent) => agent.startedIn?.(env)).find(Boolean);
  return started ? realPath(started) : undefined;
}

/** The project of the working folder, on or not. */
export function siteOf({ env, ownFolder, session }: CommandRun): Site {
  const places = installedPlaces(env, ownFolder);
  const cwd = realPath(runtime().cwd());
  const startedIn = startedInOf(env);
  const site = siteOfPath(places, cwd, startedIn) ?? siteOfPath(places, startedIn ?? cwd, startedIn ?? cwd);
  if (!site) throw new EnglishRefusal(`${cwd} belongs to no project. Run this in a repository.`);
  const found = governing(site, cwd, readSettings(places), startedIn);
  if (found.activation === "on") catchUpIfAble(found.site.project, session);
  return found.site;
}

/** For a command that writes. A plan switches a project on, unless a person has switched it off. */
export function workingSite(run: CommandRun, { starts } = { starts: false }): Site {
  const site = siteOf(run);
  const { name, root, places } = site.project;
  const activation = activationOf(site, readSettings(places));
  const needsPerson = activation === "disabled" || root === places.home || root === places.vault;
  if (activation === "on" || (starts && !needsPerson)) return site;
  const { can } = sessionWording(places, run.session);
  throw new EnglishRefusal(`PACE is off in ${name} (${root}). The person can switch it on ${doors(can, "enable")}.`);
}

export function readInput(run: CommandRun, what: string): string {
  const bytes = runtime().readInput();
  requirePlanSize(bytes.length, "The input");
  const text = decode(bytes, "The input");
  if (text.trim() === "") throw new UsageError(`Give ${what} as Markdown on standard input.`);
  run.input = text;
  return text;
}
