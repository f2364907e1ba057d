// Each install has an ID, which names its folder in a vault that several computers share.
import { existsSync } from "node:fs";
import * as z from "zod/mini";
import { BRIDGE_CONFIG } from "../../protocol/schemas/bridge-config";
import { inFolder, readOrEmpty } from "../files/disk";
import { readDisposable } from "../files/json-file";

/** Both are in the bridge's folder. */
export const INSTALL_FILE = "install.json";
export const HOOK_LOG = "pace-hooks.log";

const installSchema = z.object({
  id: z.string(),
  /** Release 0.1.0 ran here, so some of what it stored may be this install's. */
  updated: z.optional(z.boolean()),
  /** Those in which it has had a project. */
  vaults: z.optional(z.array(z.string())),
});
export type Install = z.infer<typeof installSchema>;

export function readInstall(bridge: string): Install | undefined {
  const install = readDisposable(readOrEmpty(`${bridge}/${INSTALL_FILE}`), installSchema);
  return install && /^[\w-]+$/.test(install.id) ? install : undefined;
}

export function newInstall(bridge: string): Install {
  return { id: crypto.randomUUID().slice(-12), updated: wasUsed(bridge) || undefined };
}

export function installsFolder(sharedStore: string): string {
  return inFolder(sharedStore, "installs");
}

/** Release 0.1.0 stored everything at the top of `.pace`. An updated install stays there until it has a folder of its own. */
export function storeOf(bridge: string, sharedStore: string): string {
  const { id, updated } = readInstall(bridge) ?? { id: "none", updated: wasUsed(bridge) };
  const own = inFolder(installsFolder(sharedStore), id);
  return updated && !existsSync(own) ? sharedStore : own;
}

function wasUsed(bridge: string): boolean {
  return [BRIDGE_CONFIG, HOOK_LOG].some((name) => existsSync(inFolder(bridge, name)));
}
