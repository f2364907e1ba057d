import * as z from "zod/mini";

export const settingsSchema = z.object({
  activation: z._default(z.enum(["auto", "opt-in"]), "auto"),
  approval: z._default(z.enum(["person", "marker"]), "person"),
  autoApproveImports: z._default(z.boolean(), false),
  scope: z._default(z.enum(["warn", "strict"]), "warn"),
  signOff: z._default(z.enum(["unchecked", "flagged", "always"]), "unchecked"),
  proof: z._default(z.enum(["auto", "on-request"]), "auto"),
  ungated: z._default(z.array(z.string()), []),
  language: z._default(z.enum(["en", "zh"]), "en"),
});

export type Settings = z.infer<typeof settingsSchema>;

export type Language = Settings["language"];
