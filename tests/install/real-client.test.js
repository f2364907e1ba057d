import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { bash, describeWithClient, runClient, write } from "../support/real-client.js";
import { CLI, put, Sandbox } from "../support/sandbox.js";

describeWithClient("the installed hooks in Claude Code", () => {
  it("deny code, until they are uninstalled while the session runs", async () => {
    const box = new Sandbox();
    const [before, after] = ["before", "after"].map((name) => join(box.repo, "src", `${name}.ts`));
    // Stands in for the person's terminal, and then gives Claude Code time to notice its settings.
    put(join(box.home, "elsewhere.sh"), `node "${CLI}" uninstall && sleep 6\n`);
    const turns = [write(before), bash('sh "$HOME/elsewhere.sh"'), write(after)];
    await runClient(box, { turns, args: ["--allowedTools", "Bash"] });
    expect([before, after].map((path) => existsSync(path))).toEqual([false, true]);
  });
});
