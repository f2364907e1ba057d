import { cpSync, readdirSync } from "node:fs";
import { diffLines } from "diff";
import { describe, expect, it } from "vitest";
import { planText, put, Sandbox } from "../support/sandbox.js";
import { describeSamples } from "../support/samples.js";

const [HOTFIX, CHANGE] = ["HOTFIX-20260403-01", "CHG-20260402-02"];

describeSamples("a PACEflow v5 project", "paceflow-v5/project", (folder) => {
  function opened(settings, saved = (text) => text) {
    const box = new Sandbox({ settings });
    cpSync(folder, box.artifacts, { recursive: true });
    for (const name of readdirSync(box.artifacts)) box.rewrite(name, saved);
    return box;
  }

  it("opens as it is, with nothing from its comments", () => {
    const box = opened();
    const changes = box
      .status()
      .changes.map(({ id, phase, tasks }) => [id, phase, tasks.map((task) => task.id).join()]);
    expect(changes).toEqual([
      [HOTFIX, "pending", "T-014"],
      [CHANGE, "pending", "T-011,T-012,T-013"],
    ]);
    const { context } = box.session().start();
    expect(context).toContain(box.read("spec.md").trim().split("\n").at(-1));
    expect(/## Open findings\n((?:- .*\n?)*)/.exec(context)[1].trim().split("\n")).toHaveLength(1);
    expect(box.cli(["new"], { input: planText() }).stdout).toContain("T-015~T-016");
  });

  it("follows its markers under approval: marker, or once the person confirms them", () => {
    expect(opened({ approval: "marker" }).phases()).toEqual(["pending", "executing"]);
    const box = opened();
    expect(box.session().type("approve marked").message).toContain(`Confirmed ${CHANGE}.`);
    expect(box.phases()).toEqual(["pending", "executing"]);
  });

  it.each([
    ["as it is", (text) => text],
    ["with CRLF and a BOM", (text) => `\uFEFF${text.replaceAll("\n", "\r\n")}`],
  ])("goes through approve, verify and close %s, with every other byte intact", (_, saved) => {
    const box = opened(undefined, (text) =>
      saved(text.replace(new RegExp(`### ${CHANGE}.*\n`), "$&```pace-verify\ntrue\n```\n")),
    );
    const before = Object.fromEntries(readdirSync(box.artifacts).map((name) => [name, box.read(name)]));
    const session = box.session();
    session.type(`approve ${CHANGE}`);
    expect(session.write("src/a.ts").decision).toBe("pass");
    expect(session.bash("pace task done T-011~T-013 && pace verify && pace close").stdout).toContain(
      `Closed ${CHANGE}`,
    );
    expect(box.status().changes.map(({ id }) => id)).toEqual([HOTFIX]);

    // Only the change's own lines go, and each comes back, at most with its box ticked.
    for (const [name, text] of Object.entries(before)) {
      const parts = diffLines(text, box.read(name));
      const lines = (kind) =>
        parts.filter((part) => part[kind]).flatMap(({ value }) => value.match(/[^\n]*\n|[^\n]+/g));
      const ticked = (line) => (new RegExp(`T-01[123]`).test(line) ? line.replace(/\[.\]/, "[x]") : line);
      expect(
        lines("removed").filter((line) => line.trim() && !lines("added").includes(ticked(line))),
        name,
      ).toEqual([]);
      if (text.includes("\r")) expect(box.read(name)).toMatch(/^\uFEFF(?:[^\n]*\r\n)*$/);
    }
    expect([box.read("spec.md"), box.read("findings.md")]).toEqual([before["spec.md"], before["findings.md"]]);
  });
});

describe("a later PACEflow layout", () => {
  it("is explained and left untouched", () => {
    const box = new Sandbox();
    const index = "# Tasks\n\n- [/] [[chg-20260601-01]] A change\n\n<!-- ARCHIVE -->\n";
    put(box.artifact("task.md"), index);
    put(box.artifact("changes/chg-20260601-01.md"), "# A change\n");
    const session = box.session();
    for (const said of [
      session.start().context,
      session.write("src/a.ts").reason,
      session.pace(["new"], planText()).stderr,
    ]) {
      expect(said).toContain("later PACEflow layout");
    }
    expect([readdirSync(box.artifacts).sort(), box.read("task.md")]).toEqual([["changes", "task.md"], index]);
  });
});
