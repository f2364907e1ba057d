// Format 1 said less of what a pass or a sign-off saw. What it left out counts as seen as it is now.
import { hash } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod/mini";
import { unlessRefused } from "../../../protocol/refusal";
import { surveySchema, type Survey } from "../../../protocol/schemas/work";
import { isFile, readOrEmpty } from "../../files/disk";
import type { Places } from "../../projects/places";
import { surveyOf } from "../../work/survey";
import { logPath } from "../../work/work-log";
import { convertJson, convertRecords, filesIn, projectsIn, readFormat1 } from "../convert";

/** Release 0.2.0 did not list the top folders in `crowds`, nor what git is told to overlook. */
const contentSchema = z.object({ ...surveySchema.shape, crowds: z.optional(z.array(z.string())) });
/** Release 0.1.0 kept a hash and a stamp for each file that was written, by its absolute path. */
const fingerprintSchema = z.optional(z.record(z.string(), z.string()));

const runSchema = z.looseObject({
  at: z.number(),
  checkout: z.string(),
  content: z.optional(contentSchema),
  fingerprint: fingerprintSchema,
});
const signOffSchema = z.looseObject({
  at: z.number(),
  contents: z.optional(z.record(z.string(), contentSchema)),
  fingerprint: fingerprintSchema,
});
const recordSchema = z.looseObject({
  verification: z.optional(runSchema),
  otherRuns: z.optional(z.array(runSchema)),
  signOff: z.optional(signOffSchema),
});
const closedSchema = z.looseObject({ work: z.looseObject({ holders: z.array(z.string()) }) });
const writeSchema = z.object({ checkout: z.string(), file: z.string(), at: z.optional(z.number()) });

type Write = z.infer<typeof writeSchema>;
type OldContent = z.infer<typeof contentSchema>;

export function convertPasses(copy: Places): void {
  for (const project of projectsIn(copy)) {
    convertRecords(project, recordSchema, (record, id, folder) => {
      const lines = readOrEmpty(logPath(project, folder, id)).split("\n");
      const writes = lines.flatMap((line) => readFormat1(line, writeSchema) ?? []);
      const converted = (checkout: string, at: number, old: OldContent | undefined): object => {
        const later = writes.findIndex((write) => (write.at ?? 0) > at);
        return { ...completed(copy, checkout, at, old), entries: later < 0 ? writes.length : later };
      };
      const run = ({ content, fingerprint, ...rest }: z.infer<typeof runSchema>): object => {
        const holds = content !== undefined || matches(fingerprint, rest.at, writes);
        return { ...rest, content: holds ? converted(rest.checkout, rest.at, content) : undefined };
      };
      const signOff = ({ contents, fingerprint, ...rest }: z.infer<typeof signOffSchema>): object | undefined => {
        if (!contents && !matches(fingerprint ?? {}, rest.at, writes)) return undefined;
        const checkouts = contents ? Object.keys(contents) : [...new Set(writes.map(({ checkout }) => checkout))];
        const pairs = checkouts.map(
          (checkout) => [checkout, converted(checkout, rest.at, contents?.[checkout])] as const,
        );
        return { ...rest, contents: Object.fromEntries(pairs) };
      };
      return {
        ...record,
        verification: record.verification && run(record.verification),
        otherRuns: record.otherRuns?.map(run),
        signOff: record.signOff && signOff(record.signOff),
      };
    });
    for (const { path } of filesIn(join(project.store, "closed"), ".json")) {
      convertJson(path, closedSchema, ({ work: { holders, ...work }, ...closed }) => {
        return { ...closed, work: { ...work, checkoutsWithWork: holders } };
      });
    }
  }
}

function matches(fingerprint: Record<string, string> | undefined, taken: number, writes: Write[]): boolean {
  const isUnchanged = (path: string): boolean =>
    fingerprint?.[path]?.split(" ")[0] === (isFile(path) ? hash("sha256", readFileSync(path), "base64url") : "absent");
  return (
    fingerprint !== undefined &&
    writes.every(({ checkout, file, at = 0 }) =>
      existsSync(checkout) ? isUnchanged(`${checkout}/${file}`) : at <= taken,
    )
  );
}

function completed(copy: Places, checkout: string, at: number, old: OldContent | undefined): Survey {
  const now = existsSync(checkout) ? unlessRefused(() => surveyOf(copy, checkout)) : undefined;
  const { git = false, head, branch } = old ?? now ?? {};
  const isCrowded = (file: string): boolean =>
    old?.crowds?.includes(file.slice(0, Math.max(0, file.indexOf("/")))) ?? false;
  // A file that is listed only for its permissions is what the commit says, and that may have moved on.
  const unlisted = Object.entries(now?.files ?? {}).filter(
    ([file, { clean, untracked }]) => !old || (clean && now?.head === head) || (untracked && isCrowded(file)),
  );
  const added = Object.fromEntries(unlisted.map(([file, seen]) => [file, { ...seen, stamp: undefined }]));
  return { at, git, head, branch, files: { ...added, ...old?.files } };
}
