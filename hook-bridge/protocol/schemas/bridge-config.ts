import * as z from "zod/mini";

/** The name of the file, in the bridge's folder. This computer's data has a copy, from which Repair starts when that is gone. */
export const BRIDGE_CONFIG = "config.json";
/** The program beside it that the plugin starts. */
export const HOST_ENTRY = "host.cjs";

export const bridgeConfigSchema = z.object({
  vault: z.optional(z.string()),
  node: z.optional(z.string()),
  /** This computer's data, where a link has led the bridge away from it. */
  data: z.optional(z.string()),
  /** The folder of each agent that is installed. Missing where that is Claude Code alone. */
  agents: z.optional(z.record(z.string(), z.string())),
});
export type BridgeConfig = z.infer<typeof bridgeConfigSchema>;
