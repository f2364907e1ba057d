import * as z from "zod/mini";

/** A `SentenceRef`, where it is stored or synced. */
export const sentenceSchema = z.object({ code: z.string(), values: z.record(z.string(), z.unknown()) });
