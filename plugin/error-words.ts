import * as z from "zod/mini";
import { Notice } from "obsidian";
import { sentenceSchema } from "../hook-bridge/protocol/schemas/sentence";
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
