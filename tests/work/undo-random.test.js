// Random work on files that are moved about, undone in parts and redone.
import { existsSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { atWork, script, workingFiles } from "./work.js";

const SEEDED = { seed: 23, numRuns: 40, endOnFailure: true };
const name = fc.constantFrom("src/a.js", "src/b.js", "src/c.js", "src/new.js");

describe("random work", () => {
  it("is redone to the byte after any undos, and undone whole to where it began", () => {
    const kind = fc.constantFrom("append", "append", "script", "move", "move", "moveByScript", "remove", "chmod");
    const moves = fc.array(fc.record({ kind, file: name, to: name }), { minLength: 6, maxLength: 9 });
    const undos = fc.shuffledSubarray(["T-001 all", "T-002 own", "T-002 all", "T-003 all", "own"], { maxLength: 3 });
    const property = fc.property(moves, undos, (played, typed) => {
      const { box, session, path } = atWork();
      const start = workingFiles(box.repo);
      played.forEach(({ kind, file, to }, index) => {
        if (index % 3 === 0) session.bash(`pace task start T-00${index / 3 + 1}`);
        const commands = {
          append: `echo line${index} >> ${file}`,
          script: script(`echo line${index} >> ${file}`),
          move: `mv ${file} ${to}`,
          moveByScript: script(`mv ${file} ${to}`),
          remove: `rm ${file}`,
          chmod: script(`chmod +x ${file}`),
        };
        session.bash(commands[existsSync(path(file)) && file !== to ? kind : "append"]);
      });
      const states = [];
      for (const words of typed) {
        const before = workingFiles(box.repo);
        if (session.type(`undo ${words}`).decision === "pass") states.push(before);
        else expect(workingFiles(box.repo)).toEqual(before);
      }
      for (const before of states.reverse()) {
        session.type("redo");
        expect(workingFiles(box.repo)).toEqual(before);
      }
      const { reason } = session.type("undo all");
      expect(workingFiles(box.repo), reason).toEqual(start);
    });
    fc.assert(property, SEEDED);
  }, 3_000_000);
});
