import * as z from "zod/mini";

/** Its ID is its pairing code. */
const deviceSchema = z.object({ id: z.string(), name: z.string(), publicKey: z.string(), pairedAt: z.number() });
export type PairedDevice = z.infer<typeof deviceSchema>;

/** How a computer reaches its person. */
export const deviceSettingsSchema = z.object({
  devices: z._default(z.array(deviceSchema), []),
  /** The person's own, run when something needs them. */
  command: z.optional(z.string()),
});
export type DeviceSettings = z.infer<typeof deviceSettingsSchema>;
