import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import * as zod from "zod/mini";
import * as lean from "../../hook-bridge/runtime/lean-zod";
import { isBytecode, Sandbox } from "../support/sandbox.js";

/** A sandbox with no bytecode yet, and its folder of parts. */
function coldSandbox() {
  const box = new Sandbox({ spawn: true });
  const parts = join(box.bridge, "parts", ...readdirSync(join(box.bridge, "parts")));
  for (const name of readdirSync(parts).filter(isBytecode)) rmSync(join(parts, name));
  return { box, parts };
}

describe("the lean stand-in for zod", () => {
  const key = fc.constantFrom("a", "b", "c");
  const leaf = (name, ...args) => fc.constant((z) => z[name](...args));
  const shapeOf = (z, fields) => Object.fromEntries(Object.entries(fields).map(([name, make]) => [name, make(z)]));
  const { schema } = fc.letrec((tie) => {
    const fields = fc.dictionary(key, tie("field"), { maxKeys: 2 });
    return {
      field: fc.oneof(
        tie("schema"),
        tie("schema").map((inner) => (z) => z.optional(inner(z))),
        tie("schema").map((inner) => (z) => z.nullish(inner(z))),
        fc.constant((z) => z.catch(z.string(), "x")),
        fc.constant((z) => z._default(z.string(), "x")),
      ),
      schema: fc.oneof(
        { maxDepth: 2 },
        fc.oneof(leaf("string"), leaf("number"), leaf("boolean"), leaf("enum", ["x", "y"]), leaf("literal", "x")),
        fc.constant((z) => z.string().check(z.regex(/^[xz]/), z.minLength(1), z.maxLength(1))),
        fc.constant((z) => z.array(z.unknown()).check(z.length(1))),
        fc.constant((z) => z.union([z.string(), z.number()])),
        fc.tuple(tie("schema"), tie("schema")).map((inner) => (z) => {
          const options = inner.map((make, index) => z.object({ a: z.literal("xz"[index]), b: make(z) }));
          return z.discriminatedUnion("a", options);
        }),
        fc.tuple(fields, fields).map(
          ([made, more]) =>
            (z) =>
              z.extend(z.object(shapeOf(z, made)), shapeOf(z, more)),
        ),
        tie("schema").map((inner) => (z) => z.nullable(inner(z))),
        tie("schema").map((inner) => (z) => z.array(inner(z))),
        tie("schema").map((inner) => (z) => z.record(z.string(), inner(z))),
        fc.constant((z) => z.record(z.string(), z.unknown())),
        fields.map((made) => (z) => z.object(shapeOf(z, made))),
        fields.map((made) => (z) => z.looseObject(shapeOf(z, made))),
        fields.map((made) => (z) => z.partial(z.object(shapeOf(z, made)))),
      ),
    };
  });
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 2 },
      fc.constantFrom("x", "z", "", "xz", 1, true, null),
      fc.array(tie("value"), { maxLength: 2 }),
      fc.dictionary(key, tie("value"), { maxKeys: 3, noNullPrototype: true }),
    ),
  }));

  it("reads any value as zod does, and names the same wrong field", () => {
    const outcomes = new Set();
    const read = (z, make, input) => {
      const { success, data, error } = make(z).safeParse(input);
      outcomes.add(success);
      return { success, data, path: error?.issues[0].path };
    };
    fc.assert(
      fc.property(schema, value, (make, input) => {
        expect(read(lean, make, input)).toEqual(read(zod, make, input));
      }),
      { numRuns: 5000 },
    );
    expect(outcomes.size).toBe(2);
  });
});

describe("the bridge's bytecode", () => {
  const zeroed = (bytes, at) => Buffer.from(bytes).fill(0, at, at + 4096);

  it("changes no answer however it is damaged, and is then renewed", () => {
    const { box, parts } = coldSandbox();
    const { session } = box.planned();
    const { reason } = session.bash("echo x > src/a.ts");
    const cache = (part) => join(parts, `${part}.cjs.${process.version}-${process.arch}-PreToolUseBash`);
    const whole = readFileSync(cache("main"));
    const damaged = [
      "",
      whole.subarray(0, 5000),
      whole.subarray(0, whole.length / 2),
      readFileSync(cache("unbash")),
      Buffer.alloc(whole.length),
      ...[0.1, 0.25, 0.5, 0.75].map((part) => zeroed(whole, Math.floor(whole.length * part))),
    ];
    for (const bytes of damaged) {
      writeFileSync(cache("main"), bytes);
      expect(session.bash("echo x > src/a.ts")).toMatchObject({ decision: "deny", reason });
      expect(readFileSync(cache("main")).equals(Buffer.from(bytes))).toBe(false);
    }
  });
});

describe("a part", () => {
  const partsRun = (parts, kind) =>
    readdirSync(parts)
      .filter((name) => name.endsWith(`-${kind}`))
      .map((name) => name.split(".")[0]);

  it("is loaded only by a call that uses it", () => {
    const { box, parts } = coldSandbox();
    const { session } = box.approved();
    session.fire("PreToolUse", { tool_name: "Bash", tool_input: { command: "ls" } });
    expect(partsRun(parts, "PreToolUseBash")).toEqual(["main", "shell", "unbash"]);
    // The first write takes the news of the approval, and reads the plan again.
    session.write("src/new.ts");
    session.edit("src/a.ts", "1", "2");
    expect(partsRun(parts, "PreToolUseEdit")).toEqual(["main"]);
    expect(partsRun(parts, "PostToolUseEdit")).toEqual(["main"]);
  });
});

describe("the installed pace", () => {
  it.each(["", "(function (", "(function () { throw new Error(); })"])("names the cure if it holds %j", (damage) => {
    const { box, parts } = coldSandbox();
    writeFileSync(join(parts, "seldom.cjs"), damage);
    const stderr = expect.stringMatching(/is damaged.*Repair/);
    expect(box.session().pace(["status"])).toMatchObject({ status: 1, stderr });
    expect(box.cli(["doctor"])).toMatchObject({ status: 1, stdout: expect.stringContaining("seldom.cjs") });
  });
});
