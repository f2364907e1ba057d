// Changed files as line counts, and as a patch that `git apply` takes.
import { structuredPatch } from "diff";
import type { ChangedFile } from "./changed-file";
import { LONGEST_SEARCH } from "./match-lines";
import { linesOf } from "./merge";

type Hunk = ReturnType<typeof structuredPatch>["hunks"][number];

export function countLines(before: string, after: string): { added: number; removed: number } {
  if (before === "" || after === "") return { added: linesOf(after).length, removed: linesOf(before).length };
  const lines = hunksOf(before, after).flatMap((hunk) => hunk.lines);
  const count = (sign: string): number => lines.filter((line) => line.startsWith(sign)).length;
  return { added: count("+"), removed: count("-") };
}

/** A file without text is named in a line of its own, which `git apply` passes over. */
export function patchOf(files: ChangedFile[]): string {
  const notes = files.flatMap(({ path, status, omitted }) =>
    omitted ? [`# ${quoted(path)}: ${status} (${omitted})\n`] : [],
  );
  return [
    ...notes,
    ...files
      .filter(({ omitted }) => !omitted)
      .flatMap(inSteps)
      .map(filePatch),
  ].join("");
}

/** Git takes a file that becomes a link, or a link that becomes a file, only as a removal and an addition. */
function inSteps(file: ChangedFile): ChangedFile[] {
  const { status, before, modeBefore, modeAfter } = file;
  // Somebody else has added lines to the new file.
  if (status === "added" && before !== "") return [{ ...file, status: "modified" }];
  if (status !== "modified" || modeBefore?.slice(0, 2) === modeAfter?.slice(0, 2)) return [file];
  return [
    { ...file, status: "deleted", after: "" },
    { ...file, status: "added", before: "" },
  ];
}

function filePatch({ path, status, before, after, modeBefore, modeAfter }: ChangedFile): string {
  const [from, to] = [quoted(`a/${path}`), quoted(`b/${path}`)];
  const lines = [`diff --git ${from} ${to}`];
  if (status === "added") lines.push(`new file mode ${modeAfter}`);
  else if (status === "deleted") lines.push(`deleted file mode ${modeBefore}`);
  else if (modeBefore !== modeAfter) lines.push(`old mode ${modeBefore}`, `new mode ${modeAfter}`);

  const hunks = hunksOf(before, after);
  // A tab ends a name that has spaces in it.
  const named = (name: string): string => (name.includes(" ") ? `${name}\t` : name);
  if (hunks.length > 0) {
    lines.push(`--- ${status === "added" ? "/dev/null" : named(from)}`);
    lines.push(`+++ ${status === "deleted" ? "/dev/null" : named(to)}`);
  }
  return `${[...lines, ...hunks.flatMap(hunkLines)].join("\n")}\n`;
}

function hunkLines({ oldStart, oldLines, newStart, newLines, lines }: Hunk): string[] {
  const range = (start: number, length: number): string => `${length === 0 ? start - 1 : start},${length}`;
  return [`@@ -${range(oldStart, oldLines)} +${range(newStart, newLines)} @@`, ...lines];
}

function hunksOf(before: string, after: string): Hunk[] {
  const patch = structuredPatch("", "", before, after, "", "", { context: 3, maxEditLength: LONGEST_SEARCH });
  if (patch) return patch.hunks;
  const [removal] = structuredPatch("", "", before, "").hunks;
  const [addition] = structuredPatch("", "", "", after).hunks;
  const lines = [...(removal?.lines ?? []), ...(addition?.lines ?? [])];
  return [{ oldStart: 1, oldLines: removal?.oldLines ?? 0, newStart: 1, newLines: addition?.newLines ?? 0, lines }];
}

function quoted(name: string): string {
  return /["\\\t\n\r]/.test(name) ? JSON.stringify(name) : name;
}
