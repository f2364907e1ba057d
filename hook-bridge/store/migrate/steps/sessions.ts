// Release 0.1.0 kept `onPath` among the hints.
import * as z from "zod/mini";
import type { Places } from "../../projects/places";
import { sessionsFolder } from "../../sessions/sessions";
import { convertLines, filesIn } from "../convert";

const patchSchema = z.looseObject({ said: z.optional(z.array(z.string())) });

export function convertSessions(copy: Places): void {
  for (const { path } of filesIn(sessionsFolder(copy), ".jsonl")) {
    convertLines(path, patchSchema, (patches) =>
      patches.map((patch) => (patch.said?.includes("path") ? { onPath: true, ...patch } : patch)),
    );
  }
}
