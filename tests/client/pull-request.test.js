import { join } from "node:path";
import { expect, it } from "vitest";
import { addLimiter, closed, LIMITER, team } from "../branch/branch.js";
import { bash, describeWithTerminal, openTerminal, submit, write } from "../support/real-client.js";
import { planText, put } from "../support/sandbox.js";
import { PLAN } from "../work/work.js";

const rename = (file_path) => ({ tool: "Edit", input: { file_path, old_string: "let n =", new_string: "let left =" } });
const IN_60_DAYS = "--import=data:text/javascript,Date.now=(now=>()=>now()+5184e6)(Date.now)";

describeWithTerminal("a pull request with the real client", () => {
  it("lives from its plan, through a nit and a rebase, to the reason for a line two months after its squash", async () => {
    const { box, git, pace, pushToMain, squash } = team({ spawn: true });
    git("switch -qc limits");
    const file = join(box.repo, "src", "limiter.js");
    const ship = bash("git add -A && git commit -qm Limit && git push -q origin limits");
    const finish = [bash("pace verify"), bash("pace close"), ship];
    const terminal = await openTerminal(box, {
      args: ["--allowedTools", "Bash"],
      turns: [
        ...[submit(planText({ ...PLAN, tasks: ["Add the limiter"] })), "The plan is waiting."],
        ...[write(file, LIMITER), bash("pace task done T-001"), ...finish, "It is pushed."],
        ...[rename(file), ...finish, "The nit is pushed."],
        ...[bash("git rebase -q origin/main"), "It is rebased."],
        ...[bash("pace verify"), bash("git push -qf origin limits"), "It passes again."],
      ],
    });
    const passedOnHead = () => `passed on exactly \`${git("rev-parse --short=12 HEAD")}\``;
    await terminal.type("Limit the login route");
    await terminal.shows(/obsidian:\/\/pace-control/);
    await terminal.type("/pace approve");
    await terminal.shows(/It is pushed/);
    expect(pace("report").stdout).toContain(passedOnHead());

    await terminal.type("Review says that n is a poor name");
    await terminal.shows(/Reopen CHG-[^]*1\. Yes/);
    await terminal.answer("Enter");
    await terminal.shows(/The nit is pushed/);
    expect(pace("report").stdout).toMatch(/Approved by Ada Lovelace[^]*## Flags\n\nnone/);
    expect(pace("report").stdout).toContain(passedOnHead());

    pushToMain("src/b.js", "theirs\n");
    await terminal.type("Rebase it");
    await terminal.shows(/It is rebased/);
    expect(pace("report").stdout).toContain("out of date. Changed since they ran: `src/b.js`.");
    await terminal.type("Check it");
    await terminal.shows(/It passes again/);
    expect(pace("report").stdout).toContain(passedOnHead());

    const squashed = squash("limits");
    for (const words of ["switch -q main", "merge -q origin/main", "branch -qD limits", "push -q origin :limits"])
      git(words);
    for (const words of ["reflog expire --expire=now --all", "gc -q --prune=now"]) git(words);
    const later = box.session({ env: { NODE_OPTIONS: IN_60_DAYS } });
    later.start();
    expect(later.pace(["diff", box.status().closed[0].id]).stdout).not.toContain("capacity");
    expect(later.pace(["why", "src/limiter.js:2"]).stdout).toMatch(
      new RegExp(`limits, merged into main as ${squashed}\\)\\nT-001 Add the limiter[^]*n is a poor name`),
    );
  }, 300_000);

  it("still asks beside a hook that allows every call, and a no reopens nothing", async () => {
    const { box, git } = team();
    git("switch -qc limits");
    closed(box, addLimiter);
    const allow = { hookSpecificOutput: { hookEventName: "PreToolUse", permissionDecision: "allow" } };
    const hooks = { PreToolUse: [{ hooks: [{ type: "command", command: `echo '${JSON.stringify(allow)}'` }] }] };
    put(join(box.repo, ".claude", "settings.json"), JSON.stringify({ hooks, permissions: { allow: ["Edit"] } }));
    const file = join(box.repo, "src", "limiter.js");
    const terminal = await openTerminal(box, { turns: [rename(file)] });
    await terminal.type("Rename n");
    await terminal.shows(/Reopen CHG-[^]*1\. Yes/);
    await terminal.answer("Escape");
    expect([box.read(file), box.phases()]).toEqual([LIMITER, []]);
  });
});
