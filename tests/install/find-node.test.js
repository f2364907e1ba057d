import { chmodSync, mkdirSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, it } from "vitest";
import { findNode } from "../../hook-bridge/install/find-node";
import { put } from "../support/sandbox.js";
import { bareMachine } from "./installer.js";

function link(path, target = process.execPath) {
  mkdirSync(dirname(path), { recursive: true });
  symlinkSync(target, path);
  return path;
}

function script(path, body) {
  put(path, `#!/bin/sh\n${body}\n`);
  chmodSync(path, 0o755);
  return path;
}

/** Stands in for a Node of another version, as far as the probe can tell. */
const nodeOfVersion = (path, version) => script(path, `echo "${version} ${path}"`);
const found = async (box, PATH = "") => (await findNode({ ...box.env, PATH }))?.path;

describe.skipIf(process.platform === "win32")("finding Node", () => {
  it.each([
    ".nvm/versions/node/v22.1.0/bin/node",
    ".local/share/fnm/aliases/default/bin/node",
    "Library/Application Support/fnm/node-versions/v22.1.0/installation/bin/node",
    ".volta/tools/image/node/22.1.0/bin/node",
    ".asdf/installs/nodejs/22.1.0/bin/node",
    ".local/share/mise/installs/node/22.1.0/bin/node",
  ])("looks in ~/%s when PATH has none", async (place) => {
    const box = bareMachine();
    const node = link(join(box.home, place));
    expect(await found(box)).toBe(node);
  });

  it("passes over one that is too old or does not run, and takes the newest version", async () => {
    const box = bareMachine();
    const old = nodeOfVersion(join(box.home, "old/node"), "20.9.0");
    const broken = script(join(box.home, "broken/node"), "exit 1");
    const [, newest] = ["22.9.0", "22.11.0"].map((version) =>
      nodeOfVersion(join(box.home, `.nvm/versions/node/v${version}/bin/node`), version),
    );
    expect(await found(box, `${dirname(old)}:${dirname(broken)}`)).toBe(newest);
  });

  it.each([
    ["a link that ends with its shell", (home) => link(join(home, "fnm_multishells/12_34/bin/node"))],
    ["a shim", (home) => script(join(home, ".asdf/shims/node"), `exec "${process.execPath}" "$@"`)],
  ])("gives the Node behind %s", async (_name, make) => {
    const box = bareMachine();
    expect(await found(box, dirname(make(box.home)))).toBe(process.execPath);
  });

  it("gives Homebrew's link that outlives an upgrade", async () => {
    const box = bareMachine();
    const node = nodeOfVersion(join(box.home, "brew/Cellar/node@22/22.1.0/bin/node"), "22.1.0");
    const opt = link(join(box.home, "brew/opt/node@22"), dirname(dirname(node)));
    expect(await found(box, dirname(node))).toBe(join(opt, "bin/node"));
  });

  it("stays with the installed one, so that a terminal and Obsidian agree", async () => {
    const box = bareMachine();
    box.install();
    expect(await found(box, dirname(link(join(box.home, "other/node"))))).toBe(join(box.home, "bin/node"));
  });
});
