import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { bash, describeWithClient, runClient, submit, write } from "../support/real-client.js";
import { CLI, planText, put } from "../support/sandbox.js";
import { HALF_DONE, releasedMachine } from "./machine.js";

describeWithClient("an update from 0.1.0 under a running Claude Code", () => {
  it("lets the session finish its change, and gates the next", async () => {
    const box = releasedMachine();
    const [before, after, next] = ["before", "after", "next"].map((name) => join(box.repo, "src/limit", `${name}.ts`));
    // Stands in for the person's terminal.
    put(join(box.home, "elsewhere.sh"), `node "${CLI}" install\n`);
    const turns = [
      bash("pace task start T-004"),
      write(before),
      bash('pace --version > "$HOME/versions"; sh "$HOME/elsewhere.sh"; pace --version >> "$HOME/versions"'),
      write(after),
      write(join(box.repo, "src/limit/limiter.test.ts")),
      ...["task done T-004", "verify", "close"].map((words) => bash(`pace ${words}`)),
      submit(planText({ title: "Go further", scope: ["src/limit/**"] })),
      write(next),
    ];
    await runClient(box, { turns, args: ["--allowedTools", "Bash"] });
    expect(box.read(join(box.home, "versions"))).toBe(`0.1.0\n${box.cli(["--version"]).stdout}`);
    expect([before, after, next].map((path) => existsSync(path))).toEqual([true, true, false]);
    const { files } = JSON.parse(box.cli(["diff", HALF_DONE, "--json"]).stdout);
    expect(files.map(({ path }) => path)).toEqual(
      expect.arrayContaining(["src/limit/before.ts", "src/limit/after.ts"]),
    );
    expect(box.status().changes.map(({ id }) => id)).not.toContain(HALF_DONE);
  });
});
