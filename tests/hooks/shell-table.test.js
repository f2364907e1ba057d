import { join } from "node:path";
import { beforeAll, describe, expect, it } from "vitest";
import { COMMANDS, layOutRepository } from "../protocol/shell/commands.js";
import { Sandbox } from "../support/sandbox.js";

describe("a closed gate", () => {
  let session;
  const judge = (command, tool_name = "Bash") => session.fire("PreToolUse", { tool_name, tool_input: { command } });

  beforeAll(() => {
    const box = new Sandbox();
    const cwd = join(box.root, "scratch");
    layOutRepository(cwd);
    session = box.session({ cwd });
    session.start();
  });

  it.each(COMMANDS)("judges $command", ({ command, writes }) => {
    const reply = judge(command);
    if (writes.length === 0) return expect(reply.silent).toBe(true);
    expect(reply.decision).toBe("deny");
    expect(writes).toContain(/^PACE: (.+) is code/.exec(reply.reason)[1]);
  });

  it.each([
    ["Bash", "npm test 2>&1 | tail", "pass"],
    ["Bash", "rm -f .git/index.lock; echo x > .git/COMMIT_EDITMSG", "pass"],
    ["Bash", "echo src >> .git/info/exclude", "deny"],
    ["Bash", "echo x > 'a\0b'; echo x > src/a.ts", "deny"],
    ["Monitor", "tail -f run.log | tee src/a.ts", "deny"],
    ["Monitor", "tail -f run.log | grep '>'", "pass"],
    ["Monitor", undefined, "pass"],
    ["PowerShell", "'x' > src/a.ts", "deny"],
    ["PowerShell", "Set-Content -Path src/a.ts -Value x", "deny"],
    ["PowerShell", "Remove-Item src -Recurse", "deny"],
    ["PowerShell", "Get-Content src/a.ts 2>$null | Out-File docs/new.md", "pass"],
  ])("answers %s %j with %s", (tool, command, decision) => expect(judge(command, tool).decision).toBe(decision));

  it.each([
    ["spaces", " ".repeat(200_000)],
    ["a comment", `# ${"x".repeat(200_000)}\n`],
    ["a long word", `echo ${"x".repeat(200_000)}; `],
    ["many commands", "true; ".repeat(34_000)],
    ["a chain", "true && ".repeat(25_000)],
    ["a pipeline", "true | ".repeat(29_000)],
    ["a heredoc", `cat <<EOF\n${"a -> b\n".repeat(29_000)}EOF\n`],
  ])("decides the same behind 200 KB of %s", (_, padding) => {
    expect(judge(`${padding}echo x > src/a.ts`).decision).toBe("deny");
    expect(judge(`${padding}echo x > docs/new.md`).decision).toBe("pass");
  });
});
