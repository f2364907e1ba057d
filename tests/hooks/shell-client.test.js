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

  it("has what a skill's command writes on record, and is denied its visible write with no plan", async () => {
    const box = new Sandbox();
    const { id, session } = box.approved();
    put(join(box.repo, "make.sh"), "echo made > src/b.ts\n");
    put(join(box.config, "skills/make/SKILL.md"), "---\ndescription: Makes b\n---\n\nIt said: !`sh make.sh`\n");
    const args = ["--allowedTools", "Bash", "--session-id", session.id];
    await runClient(box, { prompt: "/make", turns: ["Is that right?"], args });
    expect(JSON.parse(box.cli(["diff", id, "--json"]).stdout).files).toMatchObject([{ path: "src/b.ts", found: true }]);

    put(join(box.config, "skills/make/SKILL.md"), "---\ndescription: Makes d\n---\n\n!`touch lib.ts`\n");
    await runClient(box, { prompt: "/make", turns: ["No."], args: args.slice(0, 2) });
    expect([box.read(join(box.repo, "lib.ts")), box.cli(["log"]).stdout]).toEqual([
      undefined,
      expect.stringContaining("denial"),
    ]);
  });
});
