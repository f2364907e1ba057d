// Each write in a log gains its origin and an ID. What the hooks had noted of the checkouts is made afresh.
import { rmSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod/mini";
import type { Places } from "../../projects/places";
import { workFolder } from "../../work/contents";
import { convertLines, filesIn, projectsIn } from "../convert";

/** Release 0.1.0 logged a file with neither of its sides, which are then unknown. */
const lineSchema = z.looseObject({
  checkout: z.optional(z.string()),
  file: z.optional(z.string()),
  unseen: z.optional(z.boolean()),
  reversal: z.optional(z.number()),
});

export function convertWorkLogs(copy: Places): void {
  const folders = projectsIn(copy).flatMap(({ store }) =>
    ["changes", "closed", "unplanned"].map((name) => join(store, name)),
  );
  for (const { id, path } of folders.flatMap((folder) => filesIn(folder, ".touched.jsonl"))) {
    convertLines(path, lineSchema, (lines) =>
      lines.map(({ checkout, file, unseen, ...rest }, index) => {
        if (file === undefined) return { checkout, ...rest };
        const origin = rest.reversal !== undefined ? "undo" : unseen ? "found" : "named";
        return { checkout, file, origin, id: `${id}.${index}`, ...rest, during: unseen ? "a command" : undefined };
      }),
    );
  }
  for (const name of ["calls", "surveys"]) rmSync(join(workFolder(copy), name), { recursive: true, force: true });
}
