import * as z from "zod/mini";

/** Its ID is its pairing code. */
const deviceSchema = z.object({ id: z.string(), name: z.string(), publicKey: z.string(), pairedAt: z.number() });

/** How a computer reaches its person. */
export const deviceSettingsSchema = z.object({
  devices: z._default(z.array(deviceSchema), []),
  /** The person's own, run when something needs them. */
  command: z.optional(z.string()),
  /** Set while the devices may start work, and answer a session's questions. */
  starting: z.optional(
    z.object({
      /** New each time that this is switched on, so that nothing signed before counts. */
      ticket: z.string(),
      agents: z.array(z.object({ id: z.string(), name: z.string() })),
      /** The requests that have counted, until they are too old to count again. */
      spent: z.array(z.object({ id: z.string(), at: z.number() })),
    }),
  ),
});
export type DeviceSettings = z.infer<typeof deviceSettingsSchema>;
