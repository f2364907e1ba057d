import { existsSync } from "node:fs";
import { join } from "node:path";
import { LISTING, readListing } from "../install/layout";
import { refusal } from "../protocol/refusal";
import {
  BRIDGE_ABSENT,
  BRIDGE_NEEDS_REPAIR,
  BRIDGE_NEEDS_UPDATE,
  PLUGIN_NEEDS_UPDATE,
} from "../protocol/refusals/host";
import { compareVersions, type Bundle } from "../protocol/views/setup";
import { HOOK_ENTRY } from "../store/projects/places";

export type Build = Pick<Bundle, "release" | "build">;

/** Whole or damaged. */
export function hasBridge(bridge: string): boolean {
  return [LISTING, HOOK_ENTRY].some((name) => existsSync(join(bridge, name)));
}

/** The hooks and the plugin write one store, so they must be of one build. */
export function requireSameBuild(bridge: string, plugin: Build): void {
  const installed = readListing(bridge);
  if (installed?.build === plugin.build) return;
  if (!hasBridge(bridge)) throw refusal(BRIDGE_ABSENT);
  if (!installed) throw refusal(BRIDGE_NEEDS_REPAIR, { why: join(bridge, LISTING) });
  if (compareVersions(installed.release, plugin.release) <= 0) throw refusal(BRIDGE_NEEDS_UPDATE);
  throw refusal(PLUGIN_NEEDS_UPDATE, { release: installed.release });
}
