import { chmodSync, lstatSync, readdirSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { isRegistered, withOurHooks, withoutOurHooks } from "../../hook-bridge/agents/registration";
import { CLAUDE } from "../../hook-bridge/agents/claude/agent";
import { hooksIn, readClientSettings } from "../../hook-bridge/agents/hook-settings";
import { put } from "../support/sandbox.js";
import { describeSamples } from "../support/samples.js";
import { bareMachine, changeSettings, readSettings, settingsPath, snapshot } from "./installer.js";

const THEIRS = { matcher: "Bash", hooks: [{ type: "command", command: "lint.sh" }] };
const SETTINGS = { model: "opus", hooks: { PreToolUse: [THEIRS] }, env: { GREETING: "grüß dich" } };
const pretty = (indent) => `${JSON.stringify(SETTINGS, undefined, indent)}\n`;

function expectRoundTrip(text) {
  const box = bareMachine(text);
  const before = snapshot(box.config);
  box.install();
  const installed = snapshot(box.config);
  const { hooks, ...rest } = readSettings(box);
  const original = readClientSettings(text);
  expect({ ...rest, hooks: undefined }).toEqual({ ...original, hooks: undefined });
  expect(hooksIn({ hooks })).toEqual(expect.arrayContaining(hooksIn(original)));
  expect(hooksIn({ hooks })).toHaveLength(
    hooksIn(original).length + CLAUDE.registration.hooks("node", "hook.cjs").length,
  );
  expect(box.read(`${settingsPath(box)}.pace-backup`)).toBe(text);

  box.install();
  expect(snapshot(box.config)).toEqual(installed);
  expect(box.cli(["uninstall"]).status).toBe(0);
  expect(snapshot(box.config)).toEqual(before);
}

describe("installing twice and then uninstalling", () => {
  it.each([
    ["two spaces", pretty(2)],
    ["tabs, CRLF and a BOM", `\uFEFF${pretty("\t").replaceAll("\n", "\r\n")}`],
    ["one line", JSON.stringify(SETTINGS)],
    ["no content", ""],
    ["an empty object", "{ }"],
    ["empty hook lists", '{\n  "hooks": { "Stop": [ ], "PreCompact": [] }\n}\n'],
    ["a key given twice", '{\n  "hooks": {"Stop": []},\n  "hooks": {}\n}\n'],
  ])("restores a file with %s", (_name, text) => expectRoundTrip(text));

  it("leaves nothing where there was nothing", () => {
    const box = bareMachine();
    box.install();
    box.cli(["uninstall"]);
    expect(snapshot(box.config)).toEqual({});
    expect(box.cli(["uninstall"])).toMatchObject({ status: 0, stdout: expect.stringContaining("not installed") });
  });

  it("keeps what the person has changed in between", () => {
    const box = bareMachine(pretty(2));
    box.install();
    changeSettings(box, (settings) => {
      settings.model = "sonnet";
      settings.hooks.Stop[0].hooks.push(THEIRS.hooks[0]);
    });
    box.cli(["uninstall"]);
    const hooks = { ...SETTINGS.hooks, Stop: [{ hooks: THEIRS.hooks }] };
    expect(readSettings(box)).toEqual({ ...SETTINGS, model: "sonnet", hooks });
  });

  it.skipIf(process.platform === "win32")("keeps a link to the file, and its mode", () => {
    const box = bareMachine();
    const real = join(box.home, "dotfiles", "claude.json");
    put(real, pretty(2));
    chmodSync(real, 0o640);
    put(join(box.config, "CLAUDE.md"), "");
    symlinkSync(real, settingsPath(box));
    for (const command of ["install", "uninstall"]) {
      expect(box.cli([command]).status).toBe(0);
      expect(lstatSync(settingsPath(box)).isSymbolicLink()).toBe(true);
      expect(statSync(real).mode & 0o777).toBe(0o640);
      expect(box.read(real).includes("hook.cjs")).toBe(command === "install");
    }
  });
});

describeSamples("settings with hooks of their own", "corpus/settings", (folder) => {
  it.each(readdirSync(folder))("%s comes back byte for byte", (name) =>
    expectRoundTrip(readFileSync(join(folder, name), "utf8")),
  );
});

describe("settings that Claude Code could not read", () => {
  it.each([
    ["a trailing comma", '{\n  "model": "opus",\n}\n', "near line 3"],
    ["a comment", "{\n  // mine\n}\n", "near line 2"],
    ["a list of hooks", '{"hooks": []}', "not in the form"],
    ["UTF-16", Buffer.from("\uFEFF{}", "utf16le"), "UTF-8"],
  ])("with %s stay untouched, and nothing is installed", (_name, text, cause) => {
    const box = bareMachine(text);
    const before = snapshot(box.root);
    const { status, stderr } = box.cli(["install", "--vault", box.vault]);
    expect(status).toBe(1);
    expect(stderr).toContain(settingsPath(box));
    expect(stderr).toContain(cause);
    expect(snapshot(box.root)).toEqual(before);
  });

  it("stop an uninstall, which would leave them naming a gate that is gone", () => {
    const box = bareMachine();
    box.install();
    box.rewrite(settingsPath(box), (text) => `${text},`);
    const before = snapshot(box.config);
    expect(box.cli(["uninstall"]).status).toBe(1);
    expect(snapshot(box.config)).toEqual(before);
  });
});

describe("registering", () => {
  const entry = "C:\\Users\\A B\\.claude\\hooks\\pace\\hook.cjs";
  const node = "C:\\Program Files\\nodejs\\node.exe";
  const hook = fc.record({ type: fc.constant("command"), command: fc.string({ unit: "grapheme" }) });
  const groups = fc.array(fc.record({ hooks: fc.array(hook, { maxLength: 2 }) }), { minLength: 1, maxLength: 2 });
  const hooks = fc.dictionary(fc.constantFrom("Stop", "PreToolUse", "Notification"), groups, { minKeys: 1 });
  const texts = fc
    .tuple(
      fc.record({ before: fc.jsonValue({ maxDepth: 2 }), hooks, after: fc.string() }, { requiredKeys: [] }),
      fc.constantFrom(0, 2, 4, "\t"),
      fc.constantFrom("\n", "\r\n"),
      fc.constantFrom("", "\uFEFF"),
    )
    .map(([value, indent, end, bom]) => `${bom}${JSON.stringify(value, undefined, indent)}\n`.replaceAll("\n", end));

  it("adds our hooks once, and taking them out gives back every byte", () => {
    fc.assert(
      fc.property(texts, (text) => {
        const registered = withOurHooks(text, node, entry, "claude");
        expect(isRegistered(readClientSettings(registered), node, entry, "claude")).toBe(true);
        expect(withOurHooks(withOurHooks(text, "/old/node", entry, "claude"), node, entry, "claude")).toBe(registered);
        expect(withoutOurHooks(registered, entry)).toBe(text);
      }),
    );
  });

  it.each([2, 4, "\t"])("writes in the file's own indent (%j) and line ends", (indent) => {
    const crlf = (text) => text.replaceAll("\n", "\r\n");
    const text = withOurHooks(crlf(pretty(indent)), node, entry, "claude");
    expect(text).toBe(crlf(`${JSON.stringify(JSON.parse(text), undefined, indent)}\n`));
  });

  it("fails closed for the file tools only, and puts the waiter after Stop", () => {
    const { PreToolUse, Stop } = JSON.parse(withOurHooks("", node, entry, "claude")).hooks;
    expect(PreToolUse.map(({ matcher, hooks }) => [matcher, hooks[0].args, hooks[0].onFailure])).toEqual([
      ["Write|Edit|MultiEdit|NotebookEdit", [entry, "gate"], "block"],
      ["Bash|Monitor|PowerShell", [entry, "shell"], undefined],
      ["mcp__.*", [entry, "shell"], undefined],
    ]);
    expect(Stop.flatMap((group) => group.hooks)).toEqual([
      { type: "command", command: node, args: [entry] },
      { type: "command", command: node, args: [entry, "wait"], asyncRewake: true, timeout: 86_400 },
    ]);
  });
});
