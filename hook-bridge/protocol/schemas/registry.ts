import * as z from "zod/mini";

export const registrySchema = z.object({
  projects: z.array(
    z.object({
      name: z.string(),
      /** Where its repository is or was, the latest first. None once it is unlinked. */
      roots: z.array(z.string()),
      /** Tells the root folder again after a rename. */
      identity: z.optional(z.string()),
      firstCommit: z.optional(z.string()),
      remote: z.optional(z.string()),
      /** That of its link note. It has one from the time that its artifacts are in the vault. */
      id: z.optional(z.string()),
      /** Notes may still name it by these. */
      formerNames: z.optional(z.array(z.string())),
      switched: z.optional(z.enum(["on", "off"])),
      pausedAt: z.optional(z.number()),
      pausedUntil: z.optional(z.number()),
    }),
  ),
});

export type RegistryEntry = z.infer<typeof registrySchema>["projects"][number];
