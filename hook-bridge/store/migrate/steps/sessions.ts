// Release 0.1.0 kept `onPath` among the hints, and knew one agent. Release 0.2.0 stored an agent's ID alone.
import * as z from "zod/mini";
import type { Places } from "../../projects/places";
import { sessionsFolder } from "../../sessions/sessions";
import { convertLines, filesIn } from "../convert";

const patchSchema = z.looseObject({ said: z.optional(z.array(z.string())), agent: z.optional(z.string()) });

const CLAUDE = { id: "claude", name: "Claude Code", can: { ask: true, wake: true, type: true } };
const CODEX = { id: "codex", name: "Codex", can: { ask: false, wake: true, type: false } };

export function convertSessions(copy: Places): void {
  for (const { path } of filesIn(sessionsFolder(copy), ".jsonl")) {
    convertLines(path, patchSchema, (patches) => {
      const agent = patches.some((patch) => patch.agent === CODEX.id) ? CODEX : CLAUDE;
      return patches.map((patch) => ({ ...(patch.said?.includes("path") && { onPath: true }), ...patch, agent }));
    });
  }
}
