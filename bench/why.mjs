// How long `pace why` takes in a project with a long past.
import { randomBytes } from "node:crypto";
import { appendFileSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Sandbox } from "../tests/support/sandbox.js";
import { writeHistory } from "./history.mjs";
import { median } from "./timing.mjs";

const ROUNDS = 5;
const COMMON = 'import { readFileSync } from "node:fs";\n';

/** One change is really made, and the past is copies of what it left: each 300 lines in 5 files, with the same import. */
export function measureWhy(changes) {
  const box = new Sandbox({ spawn: true });
  writeHistory(box.artifacts, { changes, findings: 0 });
  const { session, id } = box.approved({ tasks: ["Write it"] });
  const lines = (file) => Array.from({ length: 59 }, (_, line) => `export const value${file}x${line} = ${line};\n`);
  for (const file of [0, 1, 2, 3, 4]) session.write(`src/file-${file}.ts`, COMMON + lines(file).join(""));
  session.pace(["task", "done", box.status().changes[0].tasks[0].id]);
  session.bash("pace verify && pace close");

  const store = join(box.store, "projects", "shop");
  const read = (...path) => JSON.parse(readFileSync(join(store, ...path), "utf8"));
  const [kept, filing] = [read("lines", readdirSync(join(store, "lines"))[0]), read("branches.jsonl")];
  const closed = read("closed", `${id}.json`);
  for (let index = 0; index < changes; index++) {
    const at = Date.UTC(2020, 0, 1 + index);
    const day = new Date(at).toISOString().slice(0, 10).replaceAll("-", "");
    const past = { id: `CHG-${day}-01`, closedAt: at };
    const runs = kept.runs.map((run, file) => ({
      ...run,
      file: `src/file-${(5 * index + file) % 500}.ts`,
      hashes: run.hashes.replace(/ \S+/g, () => ` ${randomBytes(6).toString("base64url")}`),
    }));
    appendFileSync(
      join(store, "lines", `${day.slice(0, 6)}.jsonl`),
      `\n${JSON.stringify({ ...kept, ...past, at, runs })}`,
    );
    appendFileSync(join(store, "branches.jsonl"), `\n${JSON.stringify({ ...filing, ...past })}`);
    writeFileSync(join(store, "closed", `${past.id}.json`), JSON.stringify({ ...closed, ...past }));
  }

  const time = (place) => {
    const started = performance.now();
    const { stdout, stderr } = session.pace(["why", place]);
    if (!stdout.includes("Write it")) throw new Error(`pace why did not find ${place}: ${stdout}${stderr}`);
    return performance.now() - started;
  };
  const of = (place) => median(Array.from({ length: ROUNDS }, () => time(place)));
  return { telling: of("src/file-0.ts:30"), common: of("src/file-0.ts:1") };
}
