import { spawnSync } from "node:child_process";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { importClaudePlan } from "../../hook-bridge/importers/plan-mode";
import { planText } from "../../hook-bridge/protocol/plan/plan-text";
import { readSubmission } from "../../hook-bridge/protocol/plan/submission";

const COMMANDS = [
  "npm test",
  "npm test # it's quick",
  "echo if for { while",
  "echo a#b 'c\\' \"d\\\"\" $'e\\'' ${#PATH} $((1 << 2))",
  "grep -q '<<EOF' a.sh",
  "grep x <<< word",
  "find . -exec test -f {} \\;",
  "ls src/{a,b}.ts",
  "npm start &",
  "for f in a b; do echo done; done",
  'test "$(echo "it\'s")" = x',
  "npx tsc \\\n  --noEmit",
  "npm run build &&\n  # then\n\n  npm test",
  "npm test |\n  tail -5",
  "node -e '\n  if (1) {\n    * 2\n'",
  'python -c "\nfor x in []:\n    print(\\"x\\")\n"',
  "python - <<'EOF'\n# it's a comment\nif True:\n\n    print(1)\n- 1\nEOF",
  "cat <<A <<-B | wc -l\na\nA\n\tb\n\tB",
  "if test -f a; then\n  if true; then echo fi; fi\nelse\n  exit 1\nfi",
  "while read -r line\ndo\n  echo $line\ndone < a",
  "case $x in\n  a) true ;;\n  *) false ;;\nesac",
  "check() {\n  echo ${HOME}\n}",
  "function check {\n  true\n}",
  "(\n  cd web\n  npm test\n)",
  'out="$(\n  npm test\n)"',
];

const planWith = (script) => `# Title\n\n- [ ] Task\n\n\`\`\`pace-verify\n${script}\n\`\`\`\n`;
const checksOf = (markdown) => readSubmission(markdown, { hotfix: false }).checks;

describe("a pace-verify fence", () => {
  it("is tested with commands that bash finds whole", () => {
    const script = COMMANDS.map((command) => `{\n${command}\n}`).join("\n");
    expect(spawnSync("bash", ["-n"], { input: script, encoding: "utf8" })).toMatchObject({ status: 0, stderr: "" });
  });

  it("gives its commands, however many lines each spans, to every reader and after being written again", () => {
    const scripts = fc.array(fc.constantFrom(...COMMANDS), { minLength: 1, maxLength: 6 });
    const gaps = fc.constantFrom("\n", "\n\n", "\n# don't (\n");
    const property = fc.property(scripts, gaps, (commands, gap) => {
      const plan = planWith(commands.join(gap));
      expect(checksOf(plan)).toEqual(commands);
      expect(checksOf(`\uFEFF${plan.replaceAll("\n", " \r\n")}`)).toEqual(commands);
      expect(checksOf(plan.replace(/```pace[^]*/, (fence) => fence.replace(/^/gm, "  ")))).toEqual(commands);
      expect(importClaudePlan(plan).draft.checks).toEqual(commands);
      const written = planText({ title: "Title", detail: "- [ ] Task", tasks: [], scope: [], checks: commands });
      expect(checksOf(written)).toEqual(commands);
    });
    fc.assert(property, { seed: 12, numRuns: 150 });
  });

  it("takes bullets, prompts and backticks off the start of a command", () => {
    expect(checksOf(planWith("- `npm test`\n$ make \\\n  - x"))).toEqual(["npm test", "make \\\n  - x"]);
  });

  it("leaves each line alone after a quote that is never closed", () => {
    expect(checksOf(planWith("true\necho it's\n  npm test"))).toEqual(["true", "echo it's", "npm test"]);
  });
});
