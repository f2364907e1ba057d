import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import fc from "fast-check";
import { expect, it, onTestFinished } from "vitest";
import { isOwn } from "../../hook-bridge/protocol/work/entries";
import { appendWorkLog, checkoutsIn, loggedFiles, readWorkLog } from "../../hook-bridge/store/work/work-log";

it("finds the same checkouts and files in a log as a reading of every line does", () => {
  const folder = mkdtempSync(join(tmpdir(), "log-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const path = join(folder, "log.jsonl");
  const entry = fc.record(
    {
      origin: fc.constantFrom("named", "found", "outside", "upstream", "undo"),
      file: fc.constantFrom("x.ts", '"checkout":"/a"', "\\新\n"),
      checkout: fc.constantFrom("/a", "/a/b", 'C:\\"é"'),
    },
    { requiredKeys: ["checkout"] },
  );
  fc.assert(
    fc.property(fc.array(entry), (entries) => {
      writeFileSync(path, "");
      appendWorkLog(path, ...entries);
      const own = readWorkLog(path).filter((line) => line.file && isOwn(line));
      expect(checkoutsIn(path)).toEqual([...new Set(own.map(({ checkout }) => checkout))]);
      expect(loggedFiles(path, "own")).toEqual(new Set(own.map(({ file }) => file)));
    }),
    { numRuns: 300, seed: 1 },
  );
});
