import { renameSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, it } from "vitest";
import { planText, put, Sandbox } from "../support/sandbox.js";

const judge = (session, command, env) =>
  session.fire("PreToolUse", { tool_name: "Bash", tool_input: { command } }, env);

describe("with the gate open", () => {
  let box, session, names;
  beforeAll(() => {
    box = new Sandbox();
    ({ session } = box.approved());
    session.start();
    names = { STORE: box.store, BRIDGE: box.bridge, CONFIG: box.config, NOTES: box.artifacts, VAULT: box.vault };
    symlinkSync(box.store, join(box.repo, "store-link"));
    symlinkSync(box.vault, join(box.repo, "vault-link"));
    put(join(box.repo, "pace"), "#!/bin/sh\n");
    put(join(box.repo, "docs/plan.md"), planText());
  });

  it.each([
    `echo '{"approval":"marker"}' > "$STORE/settings.json"`,
    `echo {} > store-link/settings.json`,
    `cd "$STORE/projects/shop" && cp ~/x.json changes/`,
    `rm -rf "$STORE"`,
    `rm -rf "$VAULT"`,
    `mv "$NOTES" "$TMPDIR/gone"`,
    `: > "$BRIDGE/hook.cjs"`,
    `rm -r "$CONFIG/hooks"`,
    `sed -i 1d "$CONFIG/skills/pace/SKILL.md"`,
    `echo {} > "$CONFIG/settings.json"`,
    `sed -i /hook.cjs/d ~/.claude/settings.json`,
    `rm "$CONFIG/settings.json"`,
    `mkdir -p .claude && echo '{"disableAllHooks":true}' > .claude/settings.local.json`,
    `mkdir -p .pace && touch .pace/disabled`,
    `echo '<!-- VERIFIED -->' >> "$NOTES/task.md"`,
    `sed -i 's/T-001/&\\n<!-- APPROVED -->/' "$NOTES/task.md"`,
    `echo '# Tasks' > "$NOTES/task.md"`,
    `rm "$NOTES/findings.md"`,
    `echo {} | node "$BRIDGE/hook.cjs"`,
    `echo {} | node "$BRIDGE/host.cjs"`,
    `cd "$BRIDGE" && env node ./host.cjs < ~/calls.jsonl`,
  ])("the guards deny %s", (command) => expect(judge(session, command, names).decision).toBe("deny"));

  it.each([
    `cat "$STORE/projects.json" "$CONFIG/settings.json" "$BRIDGE/hook.cjs"`,
    `cp "$CONFIG/settings.json" "$TMPDIR/settings.json"`,
    `grep -c '<!-- APPROVED -->' "$NOTES/task.md"`,
    `echo 'A note.' >> "$NOTES/findings.md"`,
    `echo '<!-- APPROVED -->' >> docs/task.md`,
    `mkdir -p hooks/pace && echo x > hooks/pace/hook.cjs && node hooks/pace/hook.cjs`,
    `rm store-link vault-link`,
  ])("the guards pass %s", (command) => expect(judge(session, command, names).silent).toBe(true));

  it.each([
    "pace status",
    "pace status | head -n 5",
    "pace task done T-001 T-002",
    "pace task block T-001 --reason 'needs $5; ask > 1'",
    "pace import docs/plan.md --json",
    "pace new <<'PACE_PLAN'\n# $(rm -rf src)\n- [ ] `x`\nPACE_PLAN",
  ])("%j skips the permission prompt", (command) => expect(judge(session, command).decision).toBe("allow"));

  it.each([
    "pace status; touch src/x.ts",
    "pace status && id",
    "pace status | sh",
    "pace status &",
    "pace status\nid",
    "pace status $(id)",
    'pace status "`id`"',
    "pace status <(id)",
    "pace status > src/a.ts",
    "pace new < ~/secret.md",
    "pace new <<EOF\n# $(id)\nEOF",
    "pace new <<'EOF'\n# x\nEOF\nid\nEOF",
    "NODE_OPTIONS=--inspect pace status",
    "PATH=. pace status",
    "env pace status",
    "./pace status",
    "pace() { id; }; pace status",
    "pace import ../outside.md",
    "pace import vault-link/private.md",
    "pace verify | tail ~/secret.md",
    "pace verify | tail | sh",
    "pace verify | tail > notes.md",
    "pace verify || tail",
  ])("%j is left to the client", (command) => expect(judge(session, command).decision).toBe("pass"));

  it("allows our pace by its path, and no other that comes first on PATH", () => {
    const fresh = box.session({ env: { PATH: `${box.repo}:${box.env.PATH}` } });
    expect(judge(fresh, `'${box.bridge}/bin/pace' status`).decision).toBe("allow");
    expect(judge(fresh, "pace status").decision).toBe("pass");
  });

  it.each([
    "pace install",
    "pace uninstall",
    "cd / && sudo pace uninstall",
    "npx -y pace-control@latest install --force",
    'node "$BRIDGE/cli.cjs" uninstall',
    'node "$BRIDGE/pace.cjs" uninstall',
    "pace new <<'EOF' && pace verify\n# x\nEOF",
  ])("%j asks the person", (command) => expect(judge(session, command, names).decision).toBe("ask"));

  it.each(["pace verify", "pace task start T-003 && pace verify", "pace verify; pace verify OTHER"])(
    "%j shows the checks that no person approved",
    (command) => {
      const other = (names.other ??= box.planned({ checks: ["make deploy"] }));
      const reply = judge(command === "pace verify" ? other.session : session, command.replace("OTHER", other.id));
      expect(reply).toMatchObject({ decision: "ask", reason: expect.stringContaining("make deploy") });
    },
  );
});

it("guards a settings file that is a link, and asks about uninstalling when the bridge is broken", () => {
  const box = new Sandbox();
  renameSync(join(box.config, "settings.json"), join(box.home, "dotfile.json"));
  symlinkSync(join(box.home, "dotfile.json"), join(box.config, "settings.json"));
  expect(judge(box.session(), "rm ~/.claude/settings.json").decision).toBe("deny");
  put(join(box.bridge, "config.json"), "{");
  expect(judge(box.session(), "npx pace-control uninstall").decision).toBe("ask");
  for (const file of ["src/a.ts", "~/.claude/settings.json", `'${box.store}/settings.json'`]) {
    expect(judge(box.session(), `echo x > ${file}`).decision).toBe("deny");
  }
  expect(judge(box.session(), "pace doctor").decision).toBe("pass");
});
