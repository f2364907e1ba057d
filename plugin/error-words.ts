import * as z from "zod/mini";
import { Notice } from "obsidian";
import { sentenceSchema } from "../hook-bridge/protocol/schemas/sentence";
import { isRefusal } from "../hook-bridge/protocol/refusal";
import * as UNREACHABLE from "../hook-bridge/protocol/refusals/host";
import { inChinese } from "./chinese/refusals";
import { LANGUAGE } from "./language";

const statedSchema = z.object({ message: z.string(), sentence: z.optional(sentenceSchema) });

/** Any error in Obsidian's language, whether it was thrown or kept as data. All that shows an error uses this. */
export function errorWords(error: unknown): string {
  const statement = statedSchema.safeParse(error).data ?? { message: String(error) };
  return LANGUAGE === "zh" ? inChinese(statement) : statement.message;
}

/** Tells the person why something that they asked for did not happen. */
export function report(error: unknown): void {
  new Notice(errorWords(error), 10_000);
}

/** That the bridge cannot be reached is said once, in the sidebar, and not for each call that it fails. */
export function reportUnlessUnreachable(error: unknown): void {
  const isUnreachable =
    isRefusal(error) && Object.values(UNREACHABLE).some(({ code }) => code === error.sentence?.code);
  if (!isUnreachable) report(error);
}
