import { join } from "node:path";
import { expect, it } from "vitest";
import { bash, describeWithClient, runClient } from "../support/real-client.js";
import { put, Sandbox } from "../support/sandbox.js";

describeWithClient("the shell in the real Claude Code", () => {
  it("is denied a visible write, and told of a slow or a failing script's", async () => {
    const box = new Sandbox();
    put(join(box.repo, "slow.sh"), "echo x > src/b.ts; sleep 3\n");
    put(join(box.repo, "failing.sh"), "echo x > src/c.ts; exit 1\n");
    const turns = [bash("echo x | tee src/a.ts"), bash("sh slow.sh"), bash("sh failing.sh"), "Done."];
    const { model } = await runClient(box, { turns, args: ["--allowedTools", "Bash"] });

    expect(box.read(join(box.repo, "src/a.ts"))).toBe("export const a = 1;\n");
    expect(JSON.stringify(model.requests.at(-1))).toMatch(
      /src\/a\.ts is code.*closed: src\/b\.ts\. .*closed: src\/c\.ts\. /,
    );
  });
});
