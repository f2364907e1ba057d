// What the gate and its messages know of an agent. The agents themselves are listed in agents/all.ts.
import * as z from "zod/mini";

/** As it is stored, and typed after `--agent`. */
export type AgentId = string;

/** The gate's answers and wording follow from these. */
const abilitiesSchema = z.object({
  /** Put a question of the gate's to the person, before a call runs. */
  ask: z.boolean(),
  /** Start a turn in a waiting session when the person has answered. */
  wake: z.boolean(),
  /** Take a `/pace` command that only a person can have typed. */
  type: z.boolean(),
});
export type Abilities = z.infer<typeof abilitiesSchema>;

export const agentProfileSchema = z.object({ id: z.string(), name: z.string(), can: abilitiesSchema });
export type AgentProfile = z.infer<typeof agentProfileSchema>;
