import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { HALF_DONE, releasedMachine, VERIFIED } from "./machine.js";

const PLAN = "implementation_plan.md";
const BY_HAND = "CHG-20260101-01";
const phaseOf = (box, id) => box.status().changes.find((change) => change.id === id).phase;

describe("an approval that 0.1.0 holds", () => {
  it("outlasts the update, with all that 0.1.0 did not read, and ends when that is edited", () => {
    const box = releasedMachine();
    const group = `### ${BY_HAND}: Dark mode\n\n- [ ] #task T-090 Bump react to ^19\n- [ ] Parse \`[reason:: x]\`\n  - in \`a  b\` ^my-long-id\n\n`;
    box.rewrite("task.md", (text) => text.replace("<!-- ARCHIVE", `${group}$&`));
    const session = box.session({ id: "bound-session" });
    box.session().type(`approve ${BY_HAND}`);
    box.rewrite("task.md", (text) =>
      text
        .replace("- [x] T-003 Add the limiter", "Leave Redis alone.\n\n$& [completion:: last Friday] ^the-new-limiter")
        .replace("`a  b`", "`a b`"),
    );
    box.rewrite(PLAN, (text) => text.replaceAll(`${HALF_DONE} Rate-limit`, `${HALF_DONE} Throttle`));
    // The released hook leaves its own cache of the board.
    expect(session.write("src/limit/a.ts").decision).toBe("pass");

    box.install();
    expect([phaseOf(box, HALF_DONE), phaseOf(box, BY_HAND)]).toEqual(["executing", "executing"]);
    expect(session.pace(["show"]).stdout).toContain("Leave Redis alone.");
    box.rewrite("task.md", (text) => text.replace("*tests*", "_tests_ 📅 2027-01-05"));
    expect(session.write("src/limit/b.ts").decision).toBe("pass");
    box.rewrite("task.md", (text) => text.replace("Leave Redis alone", "Flush Redis").replace("^19", "^20"));
    expect([phaseOf(box, HALF_DONE), phaseOf(box, BY_HAND)]).toEqual(["stale", "stale"]);
  });

  it("holds under a closed change's ID, and lets the agent take up the task that it blocked", () => {
    const box = releasedMachine();
    const reused = "CHG-20261226-01";
    box.rewrite("task.md", (text) =>
      text
        .replace("<!-- ARCHIVE", `### ${reused}: Again\n\n- [ ] T-090 Do it\n\n$&`)
        .replace(/\[ \]( T-004.*)/, "[!]$1 [reason:: No database]"),
    );
    const session = box.session();
    session.type(`approve ${reused}`);
    box.install();
    expect(session.pace(["task", "start", "T-090"]).status).toBe(0);
    expect(session.write("src/a.ts").decision).toBe("pass");
    expect(box.session({ id: "bound-session" }).pace(["task", "start", "T-004"]).status).toBe(0);
  });

  it("holds, with its pass, for a check of several lines, which 0.1.0 took for several checks", () => {
    const box = releasedMachine();
    const lines = ["test -f \\", "src/price.ts"];
    box.rewrite(PLAN, (text) => text.replace("test -f src/price.ts", lines.join("\n  ")));
    box.rewrite(join(box.sharedStore, "projects/shop/changes", `${VERIFIED}.json`), (text) => {
      const { receipt, verification } = JSON.parse(text);
      receipt.plan.checks = lines;
      verification.results = lines.map((command) => ({ ...verification.results[0], command }));
      return JSON.stringify({ version: 1, receipt, verification });
    });
    box.install();
    expect(phaseOf(box, VERIFIED)).toBe("verified");
  });

  it("that a changed task has ended stays ended", () => {
    const box = releasedMachine();
    box.rewrite("task.md", (text) => text.replace("Add the limiter", "Drop the limiter"));
    box.install();
    expect(phaseOf(box, HALF_DONE)).toBe("stale");
  });
});
