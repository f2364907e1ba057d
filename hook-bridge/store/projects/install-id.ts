// Each install has an ID, which names its folder in a vault that several computers share.
import { join } from "node:path";
import * as z from "zod/mini";
import { readOrEmpty } from "../files/disk";
import { readDisposable } from "../files/json-file";

/** Both are in the folder of this computer's data. */
export const INSTALL_FILE = "install.json";
export const HOOK_LOG = "pace-hooks.log";

const installSchema = z.object({
  id: z.string(),
  madeAt: z.optional(z.number()),
  /** Those in which it has had a project. */
  vaults: z.optional(z.array(z.string())),
});
export type Install = z.infer<typeof installSchema>;

export function readInstall(data: string): Install | undefined {
  const install = readDisposable(readOrEmpty(join(data, INSTALL_FILE)), installSchema);
  return install && /^[\w-]+$/.test(install.id) ? install : undefined;
}

export function newInstall(): Install {
  return { id: crypto.randomUUID().slice(-12), madeAt: Date.now() };
}

export function installsFolder(sharedStore: string): string {
  return join(sharedStore, "installs");
}

export function storeOf(data: string, sharedStore: string): string {
  return join(installsFolder(sharedStore), readInstall(data)?.id ?? "none");
}
