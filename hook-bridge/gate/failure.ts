// What the gate answers when it cannot decide.
import { join } from "node:path";
import { isRefusal, messageOf } from "../protocol/refusal";
import { clip } from "../protocol/words";
import { activationOf, isDisabled } from "../store/projects/activation";
import { log } from "../store/projects/log";
import { homeOf } from "../store/projects/places";
import { siteOfPath, treeOf } from "../store/projects/project";
import { defaultSettings } from "../store/projects/settings";
import { wasSwitchedOff } from "../store/projects/switched-off";
import { Call } from "./call";
import { deny, tell, type Verdict } from "./verdict";

export function failureText(error: unknown): string {
  const way = isRefusal(error)
    ? "`pace doctor` says more."
    : "Run `pace doctor`, or Repair the bridge in Obsidian's settings.";
  return `${clip(messageOf(error), 520)} ${way}`;
}

export function mayBeOn(call: Call, path: string): boolean {
  const home = homeOf(call.env);
  const tree = treeOf({ home }, path, call.startedIn);
  if (!tree || isDisabled(tree.root) || isDisabled(tree.checkout)) return false;
  try {
    const site = siteOfPath(call.places, path, call.startedIn);
    return site !== undefined && activationOf(site, defaultSettings(), path) === "on";
  } catch {
    // With the vault or the registry out of reach, for whatever reason, there is no telling.
    return tree.root !== home && !wasSwitchedOff(call.dataFolder, tree.root);
  }
}

/** Logs an error that ended `event`, and gives its text. Undefined where PACE is off, and so has nothing to say. */
export function reportFailure(call: Call, event: string, error: unknown): string | undefined {
  if (!mayBeOn(call, call.cwd)) return undefined;
  const message = `${event}: ${messageOf(error)}`;
  log({ data: call.dataFolder }, undefined, { kind: "error", message, session: call.id });
  return failureText(error);
}

export function denyUnchecked(failure: string): Verdict {
  return deny(`PACE cannot check this call, so it is denied. ${failure}`);
}

/** In place of the brief. */
export function tellFailedStart(failure: string): Verdict {
  return tell(`PACE: the gate is closed. ${failure}`, `PACE: ${failure}`);
}

/** For the person, when /pace itself cannot reach the store. */
export function switchOffAdvice(call: Call): string {
  const root = treeOf({ home: homeOf(call.env) }, call.cwd, call.startedIn)?.root ?? call.cwd;
  return `To work without PACE meanwhile, create the empty file ${join(root, ".pace", "disabled")}.`;
}
