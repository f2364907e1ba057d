// How the bridge is split, so that an event loads only what it needs. Any `import()` that is not named here stays inline.
import { readFileSync } from "node:fs";
import { resolve } from "node:path";

/** Each is a bundle of its own. That makes it quick to load, and main.js larger by all that it imports. */
export const PARTS = {
  main: "runtime/main.ts",
  edit: "runtime/main.ts",
  edited: "runtime/main.ts",
  shell: "store/repository/shell-effects.ts",
  turns: "gate/turns/session-start.ts",
  records: "gate/writes/artifact-edit.ts",
  work: "store/changes/work-reading.ts",
  glob: "protocol/plan/glob.ts",
  notes: "store/notes/catalog.ts",
};

/** These run seldom and import much the same, so they share one part. Each is evaluated when it is asked for. */
export const SELDOM = {
  cli: "cli/main.ts",
  occasional: "agents/occasional.ts",
  handover: "gate/turns/hand-over.ts",
  filing: "gate/turns/file-small-work.ts",
  wait: "gate/turns/waiter.ts",
  errands: "gate/sandbox/carry-out.ts",
  adopt: "actions/projects/adopt.ts",
  overview: "actions/notes/overview.ts",
  devices: "actions/devices/exchange.ts",
  yaml: "protocol/notes/read-note.ts",
};

/** In the npm package alone, beside its CLI. */
export const PACKAGE_ONLY = { "copy-plugin": "cli/copy-plugin.ts" };

/** These parts run so often that they take runtime/lean-zod.ts for zod. */
export const LEAN = ["main", "edit", "edited", "shell", "turns", "records", "work"];

/** Synchronous code cannot use `import()`. Each function of these parts loads its part when it is first called. */
const ON_DEMAND = ["glob", "work"];

/** What the short parts may leave to `main`, by subject. A call of one of their functions then loads that part. */
const SUBJECTS = {
  seldom: [
    "actions/work/log-ticks.ts",
    "gate/failure.ts",
    "gate/mcp.ts",
    "gate/shell/after-command.ts",
    "gate/turns/deliver.ts",
    "gate/writes/failure.ts",
    "protocol/artifacts/board.ts",
    "protocol/plan/released-reading.ts",
    "protocol/plan/task-list.ts",
  ],
  projects: [
    "actions/wording.ts",
    "agents/codex/events.ts",
    "store/changes/changes.ts",
    "store/projects/activation.ts",
    "store/projects/project.ts",
    "store/projects/registry.ts",
    "store/projects/settings.ts",
    "store/repository/ignored.ts",
  ],
  gate: ["gate/writes/file-gate.ts", "gate/writes/note-writes.ts"],
  recording: ["gate/writes/after-write.ts"],
  shell: ["agents/off-path.ts", "gate/shell/shell-gate.ts"],
  errands: ["gate/sandbox/errands.ts"],
  turns: [
    "gate/turns/stop.ts",
    "gate/turns/turn-start.ts",
    "protocol/artifacts/plan-file.ts",
    "protocol/markdown/lines.ts",
    "protocol/plan/meaning.ts",
    "store/changes/checkout-facts.ts",
    "store/changes/summary.ts",
  ],
};
const LEFT_TO_MAIN = Object.values(SUBJECTS).flat();

/** A hook starts from `main`, or from a short part made for its kind of call. Each keeps these subjects. */
const SHORT = {
  edit: ["projects", "gate"],
  edited: ["recording"],
  shell: ["projects", "gate", "shell", "errands"],
  turns: ["projects", "turns", "errands"],
};

export const sourceOf = (file) => resolve("hook-bridge", file);

const functionsOf = (path) =>
  [...readFileSync(path, "utf8").matchAll(/^export (?:async )?function\*? (\w+)/gm)].map(([, name]) => name);

/** `main` also exports what is left to it, and a short part can also answer a hook. */
export function entryOf(part) {
  const entry = (lines) => ({ stdin: { contents: ['"use strict";', ...lines].join("\n"), resolveDir: sourceOf(".") } });
  if (part in SHORT) return entry([PARTS.main, PARTS[part]].map((file) => `export * from "./${file}";`));
  if (part !== "main") return { entryPoints: [sourceOf(PARTS[part])] };
  const files = [PARTS.main, ...LEFT_TO_MAIN];
  const namesIn = (file) => functionsOf(sourceOf(file)).join(", ");
  const imports = files.map((file) => `import { ${namesIn(file)} } from "./${file}";`);
  return entry([...imports, `module.exports = { ${files.map(namesIn).join(", ")} };`]);
}

/** The part that holds a module's functions, if the part `own` does not. */
function holderOf(path, own) {
  const isLeft = (file) => sourceOf(file) === path && !SHORT[own].some((kept) => SUBJECTS[kept].includes(file));
  if (own in SHORT && LEFT_TO_MAIN.some(isLeft)) return "main";
  return ON_DEMAND.find((name) => sourceOf(PARTS[name]) === path && name !== own);
}

/** Turns an `import()` of one of `modules` into what `target` makes of its name. */
function redirect(bundler, modules, target) {
  bundler.onResolve({ filter: /^\./ }, ({ kind, path, resolveDir }) => {
    const name = Object.keys(modules).find((key) => sourceOf(modules[key]) === resolve(resolveDir, `${path}.ts`));
    return kind === "dynamic-import" && name ? target(name) : undefined;
  });
}

const beside = (name) => ({ path: `./${name}.cjs`, external: true });

export const linkPackageFiles = {
  name: "link-package-files",
  setup: (bundler) => redirect(bundler, PACKAGE_ONLY, beside),
};

/** Keeps the other parts out of the part `own`. */
export function linkParts(own) {
  return {
    name: "link-parts",
    setup(bundler) {
      bundler.onResolve({ filter: /^\.\/\w+\.cjs$/ }, () => ({ external: true }));
      redirect(bundler, PARTS, beside);
      redirect(bundler, SELDOM, (name) => ({ path: name, namespace: "seldom" }));
      bundler.onLoad({ filter: /./, namespace: "seldom" }, ({ path }) => ({
        contents: `module.exports = require("./seldom.cjs").${path}();`,
      }));
      bundler.onLoad({ filter: /\.ts$/ }, ({ path }) => {
        const part = holderOf(path, own);
        if (!part) return undefined;
        const stub = (name) => `export const ${name} = (...given) => require("./${part}.cjs").${name}(...given);`;
        return { contents: functionsOf(path).map(stub).join("\n") };
      });
    },
  };
}
