// Format 1 kept the end of each check's output in the store, and so in the vault, and did not redact a flag.
import { join } from "node:path";
import * as z from "zod/mini";
import { redact } from "../../../protocol/redact";
import { digestOf } from "../../../protocol/words";
import type { Places } from "../../projects/places";
import { keepOutput } from "../../work/check-output";
import { convertJson, convertRecords, filesIn, projectsIn } from "../convert";

const TAIL_CHARACTERS = 2000;

const run = z.looseObject({ results: z.array(z.looseObject({ tail: z.optional(z.string()) })) });
const recordSchema = z.looseObject({ verification: z.optional(run), otherRuns: z.optional(z.array(run)) });

const flag = z.looseObject({ detail: z.string(), names: z.array(z.string()) });
const closedSchema = z.looseObject({ work: z.looseObject({ flags: z.array(flag) }) });

export function convertCheckOutput(copy: Places): void {
  for (const project of projectsIn(copy)) {
    convertRecords(project, recordSchema, (record, id) => {
      const convert = (old: z.infer<typeof run>, place: number): object => ({
        ...old,
        results: old.results.map(({ tail, ...result }, index) => {
          if (!tail) return result;
          const log = `${id}-${digestOf(project.name)}-${place}-${index}`;
          keepOutput(copy, log, tail.length < TAIL_CHARACTERS ? tail : `[The start was not kept]\n${tail}`);
          return { ...result, log };
        }),
      });
      return {
        ...record,
        verification: record.verification && convert(record.verification, 0),
        otherRuns: record.otherRuns?.map((other, index) => convert(other, index + 1)),
      };
    });
    for (const { path } of filesIn(join(project.store, "closed"), ".json")) {
      convertJson(path, closedSchema, ({ work, ...closed }) => {
        const flags = work.flags.map((old) => ({ ...old, detail: redact(old.detail), names: old.names.map(redact) }));
        return { ...closed, work: { ...work, flags } };
      });
    }
  }
}
