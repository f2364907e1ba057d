// PACE_TEST_DAYS=2000 PACE_TEST_SEED=7 npm test -- tests/work/random-days.test.js
import { join } from "node:path";
import { diffLines } from "diff";
import fc from "fast-check";
import { expect, it } from "vitest";
import { readChains, toDisk } from "../../hook-bridge/store/work/chains";
import { changedFiles } from "../../hook-bridge/store/work/changed-files";
import { readWorkLog } from "../../hook-bridge/store/work/work-log";
import { keep } from "../faults/rig.js";
import { placesIn } from "../notes/places.js";
import { put, Sandbox } from "../support/sandbox.js";
import { diskOf, KINDS, RandomDay } from "./random-day.js";
import { setClock } from "./work.js";

const DAYS = Number(process.env.PACE_TEST_DAYS ?? 30);
const SEED = Number(process.env.PACE_TEST_SEED ?? 1);

const numbered = (name) => Array.from({ length: 6 }, (_, line) => `<start ${name}${line}>\n`).join("");
const FILES = {
  ".gitignore": "dist/\n.env\napi/key\n",
  ...Object.fromEntries(["src/a.js", "src/b.js", "api/c.js", "lib/d.js"].map((file) => [file, numbered(file)])),
};
const IGNORED = [".env", "api/.env", "api/key", "dist/out.js"];

const place = { file: fc.nat(119), line: fc.nat(13) };
const save = fc.record({ ...place, moment: fc.constantFrom("before", "after"), looks: fc.boolean() });
const move = fc.record({
  ...{ kind: fc.constantFrom(...KINDS), agent: fc.constantFrom(0, 0, 1, 2, 3), ...place },
  ...{ flag: fc.boolean(), saves: fc.option(save, { freq: 2, nil: undefined }) },
});
const day = fc.record({
  moves: fc.array(move, { minLength: 1, maxLength: 12, size: "max" }),
  undo: fc.constantFrom("own", "own", "all", "T-001 own", "T-001 all"),
});

/** One machine serves every day: it is put back as it was each morning. */
function prepare() {
  const box = new Sandbox({ files: FILES });
  box.git(["checkout", "-qb", "upstream"]);
  put(join(box.repo, "src/a.js"), `${FILES["src/a.js"]}<upstream 1>\n`);
  put(join(box.repo, "lib/up.js"), "<upstream 2>\n");
  for (const args of ["add -A", "commit -qm Upstream", "checkout -q main"]) box.git(args.split(" "));
  for (const file of IGNORED) put(join(box.repo, file), `<secret ${file}>\n`);
  const changes = [["One", "Two", "Three"], ["Four"]].map((tasks) => box.approved({ tasks, scope: [] }));
  const sessions = changes.map(({ session }) => session);
  const subagents = ["one", "two"].map((agent_id) => box.session({ id: sessions[0].id, fields: { agent_id } }));
  const restore = [box.repo, box.vault, box.data].map(keep);
  return { box, ids: changes.map(({ id }) => id), agents: [...sessions, ...subagents], restore };
}

const linesOf = (...texts) => texts.join("").match(/<\w+ [^>]+>/g) ?? [];
const changedIn = (files, sign) =>
  files.flatMap(({ before, after }) =>
    diffLines(before, after).flatMap((part) => (part[sign] ? linesOf(part.value) : [])),
  );

function reviewOf(box, id) {
  const log = join(box.store, "projects", "shop", "changes", `${id}.touched.jsonl`);
  const chains = readChains(log, []).map((chain) => toDisk(chain));
  const [files, others] = [{}, { others: true }].map((selection) => changedFiles(placesIn(box), chains, selection));
  const upstream = readWorkLog(log).flatMap((line) => line.upstream ?? (line.origin === "upstream" ? line.file : []));
  const found = files.flatMap((file) =>
    file.found.flatMap(({ added }) => added.map((at) => file.after.split("\n")[at - 1])),
  );
  // A line that only moves with its file is not written.
  const named = changedIn(files, "added").filter((line) => ![...found, ...changedIn(files, "removed")].includes(line));
  return { files, others, upstream, named };
}

function checkAccounts(box, start, review) {
  const now = diskOf(box.repo);
  const isIgnored = (file) => /(^|\/)\.env$|^dist\/|^api\/key$/.test(file);
  const shown = [...review.files, ...review.others];
  const listed = [...shown.map(({ path }) => path), ...review.upstream];
  const differing = Object.keys({ ...start, ...now }).filter((file) => start[file] !== now[file] && !isIgnored(file));
  expect(
    differing.filter((file) => !listed.includes(file)),
    "files that are not accounted for",
  ).toEqual([]);

  for (const file of differing.filter(
    (each) => now[each] !== undefined && !shown.some(({ path, kept }) => path === each && !kept),
  )) {
    const own = shown.filter(({ path }) => path === file);
    const [earlier, later] = [start, now].map((disk) => linesOf(disk[file] ?? ""));
    const added = later.filter((line) => !earlier.includes(line) && !changedIn(own, "added").includes(line));
    const removed = earlier.filter((line) => !later.includes(line) && !changedIn(own, "removed").includes(line));
    expect(
      [...added, ...removed].filter((line) => !line.startsWith("<upstream")),
      `lines of ${file}`,
    ).toEqual([]);
  }
}

it(
  "accounts for every difference, names no line of the person's, and undoes without loss",
  () => {
    const { box, ids, agents, restore } = prepare();
    const start = diskOf(box.repo);
    const seen = { named: 0, found: 0, others: 0, undone: 0 };
    const property = fc.property(day, ({ moves, undo }) => {
      for (const putBack of restore) putBack();
      for (const agent of agents) setClock(agent, 0);
      const played = new RandomDay(box, agents);
      for (const each of moves) played.play(each);
      expect(box.cli(["status"]).stderr).toBe("");

      const reviews = ids.map((id) => reviewOf(box, id));
      for (const review of reviews) {
        checkAccounts(box, start, review);
        const persons = review.named.filter((line) => line.startsWith("<person") && !played.excepted.has(line));
        expect(persons, "the person's lines that are named").toEqual([]);
      }

      const before = diskOf(box.repo);
      const shown = changedIn(
        reviews.flatMap(({ files }) => files),
        "added",
      );
      const agentsLines = linesOf(...Object.values(before)).filter((line) => /^<(named|script)/.test(line));
      expect(
        agentsLines.filter((line) => !shown.includes(line)),
        "the agents' lines that no diff has",
      ).toEqual([]);

      const { context = "" } = agents[0].type(`undo ${undo}`);
      const after = diskOf(box.repo);
      const left = linesOf(...Object.values(after));
      const taken = linesOf(...Object.values(before)).filter((line) => !left.includes(line));
      expect(
        taken.filter((line) => line.startsWith("<secret")),
        "ignored files that are gone",
      ).toEqual([]);
      if (undo.endsWith("own"))
        expect(
          taken.filter(
            (line) => !reviews[0].named.includes(line) && !played.named.has(line) && !played.excepted.has(line),
          ),
          "taken by undo own",
        ).toEqual([]);
      if (context.includes("Undid")) agents[0].type("redo");
      expect(diskOf(box.repo), "after the redo").toEqual(before);

      const [{ named, files, others }] = reviews;
      const has = { named: named[0], found: files.some(({ found }) => found[0]), others: others[0], undone: taken[0] };
      for (const key of Object.keys(seen)) if (has[key]) seen[key]++;
    });
    fc.assert(property, { numRuns: DAYS, seed: SEED });
    expect(
      Object.keys(seen).filter((key) => seen[key] < DAYS / 10),
      "what hardly any day had",
    ).toEqual([]);
  },
  Math.max(DAYS, 60) * 20_000,
);
