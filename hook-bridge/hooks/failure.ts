// What the gate does when it cannot decide.
import { messageOf, isRefusal } from "../protocol/refusal";
import { isProse } from "../protocol/scope";
import { clip } from "../protocol/words";
import { activationOf, isDisabled } from "../store/activation";
import { isIgnored } from "../store/ignored";
import { homeOf } from "../store/places";
import { locate, treeOf } from "../store/project";
import { defaultSettings } from "../store/settings";
import type { Call } from "./call";
import type { Judgement } from "./judge-write";

export function failureText(error: unknown): string {
  const way = isRefusal(error)
    ? "`pace doctor` says more."
    : "Run `pace doctor`, or Repair the bridge in Obsidian's settings.";
  return `${clip(messageOf(error), 520)} ${way}`;
}

/** Code is denied wherever PACE may be on. Prose gets through, and with it any repair of an artifact. */
export function judgeFailure(call: Call, path: string, error: unknown): Judgement {
  if (isProse(path.replaceAll("\\", "/")) || !mayBeOn(call, path) || isIgnored(path, homeOf(call.env)))
    return { kind: "pass" };
  return { kind: "deny", reason: `PACE cannot check this write, so it is denied. ${failureText(error)}` };
}

export function mayBeOn(call: Call, path: string): boolean {
  const home = homeOf(call.env);
  const tree = treeOf({ home }, path, call.startedIn);
  if (!tree || isDisabled(tree.root)) return false;
  try {
    const site = locate(call.places, path, call.startedIn);
    return site !== undefined && activationOf(site, defaultSettings(), path) === "on";
  } catch (error) {
    // With the vault or the registry gone, there is no telling.
    if (isRefusal(error)) return tree.root !== home;
    throw error;
  }
}
