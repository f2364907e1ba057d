// What Obsidian's community directory asks of the files that we release.
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { runInNewContext } from "node:vm";
import { describe, expect, it } from "vitest";
import { parse } from "yaml";
import { bridgeSource } from "../../scripts/build/embed.mjs";
import { licenceNotices } from "../../scripts/build/notices.mjs";
import { withinSizeLimit } from "../../scripts/build/plugin.mjs";
import { CHECKOUT, put, Sandbox } from "../support/sandbox.js";
import { bareMachine, BUNDLE } from "./installer.js";

const read = (...path) => readFileSync(join(CHECKOUT, ...path), "utf8");
const MAIN = read("main.js");
const embeddedIn = (code) => runInNewContext(`(${code.slice(code.indexOf("function embeddedBridge"))})()`);

function licenceOf(name) {
  const file = readdirSync(join(CHECKOUT, "node_modules", name)).find((each) => /^licen[cs]e/i.test(each));
  return read("node_modules", name, file).replaceAll("\r\n", "\n").trim();
}

describe("the licence notices", () => {
  const code = Object.values(BUNDLE.files).join("\n");
  const inBridge = [
    ...new Set([...code.matchAll(/^\/\/ node_modules\/((?:@[^/]+\/)?[^/]+)/gm)].map(([, name]) => name)),
  ];

  it("of the bridge hold the licence of each package that its code names", () => {
    expect(inBridge).toEqual(expect.arrayContaining(["unbash", "yaml", "diff", "@lezer/markdown"]));
    expect(inBridge.filter((name) => !BUNDLE.files["LICENSES.txt"].includes(licenceOf(name)))).toEqual([]);
  });

  it("head main.js, for the plugin's packages and the bridge's", () => {
    const head = MAIN.slice(0, MAIN.indexOf("*/"));
    const names = ["pace-control", "zod", "preact", "chokidar", "readdirp", ...inBridge];
    expect(names.filter((name) => !head.includes(`===== ${name} `))).toEqual([]);
    expect(head).toContain(licenceOf("preact"));
  });

  it("stop the build where a package has none", () => {
    const folder = join(bareMachine().root, "node_modules/bare").replaceAll("\\", "/");
    put(join(folder, "package.json"), '{"name": "bare"}');
    expect(() => licenceNotices([`${folder}/index.js`])).toThrow("bare is bundled, but has no licence");
  });
});

describe("main.js", () => {
  it("holds the very bridge that the package installs", () => {
    const { files, ...embedded } = embeddedIn(MAIN);
    expect({ ...embedded, files: Object.keys(files) }).toEqual({ ...BUNDLE, files: Object.keys(BUNDLE.files) });
    expect(Object.keys(files).filter((name) => files[name] !== BUNDLE.files[name])).toEqual([]);
  });

  it("would hold any text unchanged", () => {
    const text = "`${a}` \\n \\` $& \\u0041 \r\n 账本 😀 \u2028 \\账 \\";
    const files = { "parts/b/bridge.cjs": `(${text})`, "cli.cjs": `#!\n(${text})${text}` };
    expect(embeddedIn(bridgeSource({ release: "1", build: "b", files })).files).toEqual(files);
  });

  it("shows the bridge in lines, with its own names", () => {
    const bridge = MAIN.slice(MAIN.indexOf("function embeddedBridge"));
    expect(bridge).toMatch(/^\/\/ hook-bridge\/runtime\/bytecode\.ts\n[^]*^function readBytecode\(cache\) \{$/m);
    expect(bridge.length / bridge.split("\n").length).toBeLessThan(60);
  });

  it("is small enough for Obsidian Sync to carry, or the build fails", () => {
    expect(withinSizeLimit(MAIN)).toBe(MAIN);
    expect(() => withinSizeLimit("é".repeat(2_250_001))).toThrow("may have 4500000");
  });

  it("names neither its own files nor a configuration folder", () => {
    expect(MAIN.match(/["'`](?:main\.js|styles\.css|\.obsidian)["'`/]/g)).toBeNull();
  });

  it("is attested with the other released files, before they are released", () => {
    const { permissions, steps } = parse(read(".github/workflows/release.yml")).jobs.release;
    const attest = steps.findIndex(({ uses }) => uses?.startsWith("actions/attest-build-provenance@"));
    const files = steps[attest].with["subject-path"].trim().split("\n");
    expect(permissions).toMatchObject({ "id-token": "write", attestations: "write" });
    expect(files).toEqual(["main.js", "manifest.json", "styles.css"]);
    expect(steps[attest + 1].run).toContain(files.join(" "));
  });
});

describe("copying the plugin into a vault", () => {
  const copies = (box) => readdirSync(box.vault).filter((name) => existsSync(join(box.vault, name, MAIN_PATH)));
  const MAIN_PATH = "plugins/pace-control/main.js";

  it.each([
    ["the usual folder of a vault that was never opened", [], ".obsidian"],
    ["a renamed configuration folder", [".config/app.json", ".claude/plugins/x.json"], ".config"],
    ["the folder that has the plugin already", [".obsidian/app.json", ".work/plugins/pace-control/data.json"], ".work"],
  ])("takes %s", (_name, files, folder) => {
    const box = bareMachine();
    rmSync(join(box.vault, ".obsidian"), { recursive: true });
    for (const file of files) put(join(box.vault, file), "{}");
    expect(box.cli(["install", "--vault", box.vault]).stdout).toContain("Copied the plugin.");
    expect(copies(box)).toEqual([folder]);
  });

  it("leaves a plugin folder that is a git checkout alone", () => {
    const box = bareMachine();
    mkdirSync(join(box.vault, ".obsidian/plugins/pace-control/.git"), { recursive: true });
    box.install();
    expect(copies(box)).toEqual([]);
  });

  it("is not something that the installed bridge can do", () => {
    const box = new Sandbox();
    rmSync(join(box.vault, ".obsidian"), { recursive: true });
    for (const name of ["main.js", "manifest.json", "styles.css"]) put(join(box.bridge, "..", name), "{}");
    expect(box.session().pace(["install", "--vault", box.vault]).status).toBe(0);
    expect(copies(box)).toEqual([]);
  });
});
