import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { CHECKOUT, Sandbox } from "../support/sandbox.js";

const box = new Sandbox({ install: false });
const names = [...box.cli(["--help"]).stdout.matchAll(/^ {2}([a-z]+) /gm)].map(([, name]) => name);
const flags = Object.fromEntries(
  names.map((name) => [name, box.cli([name, "--help"]).stdout.match(/--[a-z-]+/g) ?? []]),
);

/** The commands and flags in `text` that `pace` does not have. */
function unknownIn(text) {
  const mentions = text.matchAll(/(?:(?:`|^\s*|\$ )pace|\$\{(?:voice\.)?pace\}) ([a-z][a-z-]*)([^`\n]*)/gm);
  return [...mentions].flatMap(([, name, rest]) => {
    if (!flags[name]) return [`pace ${name}`];
    const wrong = (rest.match(/--[a-z-]+/g) ?? []).filter((flag) => flag !== "--help" && !flags[name].includes(flag));
    return wrong.map((flag) => `pace ${name} ${flag}`);
  });
}

describe("pace", () => {
  it("has the documented commands, each with its help", () => {
    const expected =
      "abandon close context diff doctor finding import install log new notes prove reply report revise show status task uninstall verify why";
    expect(names.toSorted().join(" ")).toBe(expected);
    for (const name of names)
      expect(box.cli([name, "--help"])).toMatchObject({
        status: 0,
        stdout: expect.stringContaining(`Usage: pace ${name}`),
      });
  });

  it("exits 2 on wrong usage", () => {
    expect(
      [[], ["nope"], ["status", "--nope"], ["status", "extra"], ["import"]].map((args) => box.cli(args).status),
    ).toEqual([2, 2, 2, 2, 2]);
  });

  it("has every command and flag that a skill, a message or a doc names", () => {
    expect(unknownIn("`pace approve`, `${pace} close --force`, `pace new --hotfix`")).toEqual([
      "pace approve",
      "pace close --force",
    ]);
    const files = ["skills", "templates", "hook-bridge", "plugin", "docs"]
      .flatMap((folder) => readdirSync(join(CHECKOUT, folder), { recursive: true }).map((file) => join(folder, file)))
      .filter((file) => /\.(?:md|ts)$/.test(file));
    for (const file of [...files, "README.md", "README.zh-CN.md"])
      expect(unknownIn(readFileSync(join(CHECKOUT, file), "utf8")), file).toEqual([]);
  });

  it("is taught by a workflow skill of at most 4,000 characters", () => {
    expect(readFileSync(join(CHECKOUT, "skills", "pace-workflow", "SKILL.md"), "utf8").length).toBeLessThanOrEqual(
      4000,
    );
  });
});
