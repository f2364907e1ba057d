// The answer to a write that could not be judged.
import { isPaceShaped } from "../../protocol/artifacts/shape";
import { within } from "../../protocol/paths";
import { isRefusal } from "../../protocol/refusal";
import type { Write } from "../../protocol/write";
import { PLATFORM, readOrEmpty, realPath } from "../../store/files/disk";
import { isVaultMissing } from "../../store/projects/places";
import { isNamedLikeArtifact, isProsePath } from "../../store/projects/targets";
import type { Call } from "../call";
import { failureText, mayBeOn } from "../failure";
import { deny, PASS, type Verdict } from "../verdict";

/** Code is denied wherever PACE may be on. Prose gets through, and with it any repair of an artifact. */
export function judgeFailure(call: Call, write: Write, error: unknown): Verdict {
  const { path } = write;
  const isCode = (): boolean => !isProsePath(path) && mayBeOn(call, path) && !call.ignores(path);
  if (!isOutOfBounds(call, path) && !dropsHistory(write) && !isCode()) return PASS;
  return deny(`PACE cannot check this write, so it is denied. ${failureText(error)}`);
}

/** A write into a missing vault would make a folder that then passes for the vault. */
function isOutOfBounds(call: Call, path: string): boolean {
  try {
    const { vault } = call.places;
    return vault !== undefined && isVaultMissing(call.places) && within(vault, path, PLATFORM) !== undefined;
  } catch (error) {
    if (!isRefusal(error)) throw error;
    // Without the bridge's configuration no guard has run, and any store may be ours.
    const ours = [
      call.bridgeFolder,
      call.dataFolder,
      ...call.agent.settings.userFiles(call.configFolder).map((file) => realPath(file)),
    ];
    return /[\\/]\.pace[\\/]/.test(path) || ours.some((place) => within(place, path, PLATFORM) !== undefined);
  }
}

function dropsHistory({ path, how }: Write): boolean {
  return isNamedLikeArtifact(path) && (how === "replace" || how === "remove") && isPaceShaped(readOrEmpty(path));
}
