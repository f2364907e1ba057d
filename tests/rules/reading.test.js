import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { readRules, ruleFaults, ruleTexts, writeRules } from "../../hook-bridge/protocol/artifacts/rule-fences";
import { missingChecks } from "../../hook-bridge/protocol/plan/standing-checks";
import { commandsIn, ruleAgainstCommands } from "../../hook-bridge/protocol/rules/never/commands";
import { ruleAgainstFile } from "../../hook-bridge/protocol/rules/never/files";

const fence = (name, ...lines) => ["```" + name, ...lines, "```", ""].join("\n");
const CLEAN = `# Spec\n\n${fence("pace-never", "migrations/", "$ npm install")}\nProse.\n`;
const forbidsRun = (never, command, dialect = "bash") =>
  ruleAgainstCommands(never, commandsIn(command, dialect)) !== undefined;
const forbidsFile = (never, file) => ruleAgainstFile(never, file, "linux") !== undefined;

describe("the fences, as people type them", () => {
  it.each([
    ["CRLF and a BOM", `\uFEFF${CLEAN.replaceAll("\n", "\r\n")}`],
    ["tildes", CLEAN.replaceAll("```", "~~~")],
    ["capitals and a space", CLEAN.replace("pace-never", " PACE Never")],
    ["an underscore", CLEAN.replace("pace-never", "pace_never")],
    ["a callout", `> [!warning]\n${CLEAN.replace(/^/gm, "> ")}`],
    ["a list item", `- Rules:\n${fence("pace-never", "migrations/", "$ npm install").replace(/^/gm, "  ")}`],
    ["two fences", fence("pace-never", "migrations/") + fence("pace-never", "$ npm install")],
    ["bullets and backticks", fence("pace-never", "- `migrations/`", "* `$ npm install`")],
    ["numbers and quotes", fence("pace-never", '1. "migrations"', "2. $ `npm install`")],
    ["remarks", fence("pace-never", "# Why", "migrations/** — generated", "", "$npm install (use pnpm)")],
    ["Windows and Chinese signs", fence("pace-never", ".env，migrations\\", "＄ npm install  # 请用 pnpm")],
  ])("hold with %s, and can be saved", (_, spec) => {
    const { never } = readRules(spec);
    expect([forbidsFile(never, "migrations/1.sql"), forbidsRun(never, "npm install x"), ruleFaults(spec)]).toEqual([
      true,
      true,
      [],
    ]);
    expect([forbidsFile(never, "src/a.ts"), forbidsRun(never, "npm test")]).toEqual([false, false]);
    expect(writeRules(spec, ruleTexts(spec))).toBe(spec);
    expect(readRules(writeRules(spec, { never: "a\nb", verify: "make" }))).toEqual({
      never: ["a", "b"],
      checks: ["make"],
    });
  });

  it.each([
    ["a command without its $", CLEAN.replace("$ ", ""), "rule-is-path"],
    ["a fence that is never closed", CLEAN.replace("install\n```", "install"), "rules-unclosed"],
    ["a fence inside one that is never closed", `\`\`\`js\nx\n${CLEAN}`, "rules-not-read"],
    ["an indented fence", CLEAN.replace(/^/gm, "    "), "rules-not-read"],
    ["apostrophes", CLEAN.replaceAll("`", "'"), "rules-not-read"],
  ])("report %s", (_, spec, code) => {
    expect(ruleFaults(spec).map(({ sentence }) => sentence.code)).toEqual([code]);
  });

  it("are off in a comment or an example, but not behind a comment that is never closed", () => {
    const specs = [`<!--\n${CLEAN}-->`, `%%\n${CLEAN}%%`, `\`\`\`\`md\n${CLEAN}\`\`\`\``, `<!--\n${CLEAN}`];
    expect(specs.map((spec) => [readRules(spec).never.length, ruleFaults(spec).length])).toEqual([
      [0, 0],
      [0, 0],
      [0, 0],
      [2, 0],
    ]);
  });

  it("are saved without touching the rest, whatever is typed", () => {
    const text = fc
      .array(fc.constantFrom("a/**", "$ x y", "# why", "", "```", "~~~", "<!--", "%%", "## H"))
      .map((lines) => lines.join("\n").trim());
    const holds = (never, verify) => {
      const saved = writeRules(CLEAN, { never, verify });
      expect(ruleTexts(saved)).toEqual({ never, verify });
      expect(saved).toMatch(/^# Spec\n\n`{3,}pace-never\n[^]*`\n\nProse\.\n/);
    };
    fc.assert(fc.property(text, text, holds), { seed: 25 });
  });
});

describe("a rule about files", () => {
  it.each([
    [
      "migrations/",
      ["migrations", "migrations/a/1.sql", "api/migrations/1.py"],
      ["migrations.ts", "node_modules/x/migrations/1.js"],
    ],
    ["/migrations", ["migrations/1.sql"], ["api/migrations/1.py"]],
    ["db/*/schema", ["db/a/schema/x.sql"], ["db/schema/x.sql"]],
    ["*.lock", ["yarn.lock", "api/uv.lock"], ["lock.ts", ".venv/x/a.lock"]],
    ["/*.json", ["a.json"], ["src/a.json"]],
    [".env*", [".env", "api/.env.local"], ["env.ts"]],
    ["node_modules/", ["node_modules/x/a.js"], ["src/a.js"]],
    ["app/[id]/**", ["app/[id]/page.tsx"], ["app/i/page.tsx"]],
    ["migrations/\n!migrations/README.md", ["migrations/1.sql"], ["migrations/README.md"]],
  ])("%j", (rule, forbidden, free) => {
    expect([...forbidden, ...free].filter((file) => forbidsFile(rule.split("\n"), file))).toEqual(forbidden);
  });
});

describe("a rule about commands", () => {
  const TABLE = {
    bash: [
      [
        "npm install",
        [
          "npm install",
          "npm i -D x",
          "cd web && CI=1 npm  'install' | tail",
          "sudo -u me /usr/bin/npm install",
          "npm --prefix web install",
          'bash -lc "npm install"',
          "echo $(npm install)",
          "p=npm; $p install",
          "f() { npm install; }; f",
          "echo x | xargs npm install",
          "corepack npm install",
        ],
        [
          "echo npm install",
          "pnpm install",
          "npm run install",
          "npm -s run install",
          "npm test install",
          "git commit -m 'npm install'",
          "cat <<'E'\nnpm install\nE",
          "# npm install",
          "grep -r 'npm install' .",
          "which npm",
        ],
      ],
      [
        "git push --force",
        ["git -C x push origin main -f", "git push -uf"],
        ["git push", "git push --force-with-lease", "git checkout --force push"],
      ],
      ["rm -rf", ["rm -fr a", "rm -r -f a", "rm -Rf a"], ["rm -r a"]],
      ["pip install", ["pip3 install x", "python3 -m pip install x"], ["uv pip install x", "pip list"]],
      [
        "prisma migrate reset",
        ["npx -y prisma@5 migrate reset", "pnpm exec prisma migrate reset"],
        ["npx prisma migrate dev"],
      ],
      ["./deploy.sh", ["bash scripts/deploy.sh"], ["cat deploy.sh"]],
      ["npm run deploy:*", ["npm run deploy:prod"], ["npm run build"]],
      ["curl * | sh", ["curl -s x | sh"], ["curl -s x"]],
    ],
    powershell: [
      [
        "npm install",
        [
          "npm install",
          "NPM.cmd install",
          "Set-Location web; npm i",
          "& 'C:\\Program Files\\nodejs\\npm.cmd' install",
          "if ($x) { npm install }",
          "$out = npm install",
          'cmd /c "npm install"',
          "pwsh -NoProfile -Command 'npm install'",
          "iex 'npm install'",
          "Start-Process npm -ArgumentList install",
        ],
        ["echo npm install", "Write-Host 'npm install'", "pnpm install", "# npm install"],
      ],
      ["Remove-Item -Recurse", ["remove-item x -recurse"], ["Remove-Item x"]],
      [".\\deploy.ps1", [".\\deploy.ps1 prod"], ["Get-Content .\\deploy.ps1"]],
    ],
  };
  describe.each(Object.entries(TABLE))("in %s", (dialect, rows) => {
    it.each(rows)("$ %s", (rule, forbidden, free) => {
      expect([...forbidden, ...free].filter((command) => forbidsRun([`$ ${rule}`], command, dialect))).toEqual(
        forbidden,
      );
    });
  });
});

it.each([
  [["npm test"], ["lint"], ["lint"]],
  [["lint", "npm test"], ["lint"], []],
  [["cd web", "lint"], ["lint"], ["lint"]],
  [["npm test"], ["cd web", "lint"], ["(\ncd web\nlint\n)"]],
  [["(\ncd web\nlint\n)"], ["cd web", "lint"], []],
])("a plan that checks %j, in a project that checks %j, lacks %j", (checks, standing, missing) => {
  expect(missingChecks(checks, standing)).toEqual(missing);
});
