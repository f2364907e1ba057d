import { chmodSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { until } from "../support/jsdom-host.js";
import { isAlive } from "../support/processes.js";
import { planText, put } from "../support/sandbox.js";

/** Puts stand-in-client.mjs on a sandbox's PATH as `claude`. Call `close` at the end. */
export function standInClient(box) {
  const folder = join(box.home, "stand-in");
  const program = join(box.home, "bin", "claude");
  put(program, `#!/bin/sh\nexec node '${join(import.meta.dirname, "stand-in-client.mjs")}' "$@"\n`);
  chmodSync(program, 0o755);
  put(join(folder, "starts"), "");
  const pids = () =>
    readdirSync(folder)
      .filter((name) => name.endsWith(".session"))
      .flatMap((name) => JSON.parse(box.read(join(folder, name))).pid ?? [])
      .filter(isAlive);
  return {
    program,
    pids,
    set: (state, on = true) => (on ? put(join(folder, state), "") : rmSync(join(folder, state))),
    starts: () => box.read(join(folder, "starts")).split("\n").filter(Boolean).map(JSON.parse),
    heard: () => box.read(join(folder, "heard")) ?? "",
    async close() {
      for (const pid of pids()) process.kill(-pid, "SIGKILL");
      await until(() => pids().length === 0);
    },
  };
}

/** A change of one file that no session has, as if the person had written and approved it. */
export function approvedChange(box, name, { title = `Add ${name}`, checks = ["true"], after } = {}) {
  const plan = planText({ title, tasks: [title], scope: [`src/${name}.ts`], checks });
  const id = /Created (\S+)/.exec(box.cli(["new", ...(after ? ["--after", after] : [])], { input: plan }).stdout)[1];
  const person = box.session();
  person.type(`approve ${id}`);
  person.fire("SessionEnd");
  rmSync(join(box.store, "sessions", `${person.id}.jsonl`));
  return id;
}
