// A computer as a release left it. The fixtures were written by that release's own build, and are never edited.
// `{{ROOT}}` and `{{NODE}}` stand for paths. Only 0.1.0 has its compiled bridge, in `built.json.gz`.
import { execFileSync } from "node:child_process";
import { chmodSync, existsSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { CHECKOUT, put, Sandbox } from "../support/sandbox.js";

const RELEASES = join(CHECKOUT, "tests", "released", "fixtures");
export const FIXTURES = join(RELEASES, "0.1.0");
export const [VERIFIED, HALF_DONE, COMMENTED] = ["CHG-20261226-02", "CHG-20261226-03", "CHG-20261226-04"];

/** The changes of 0.2.0. Each has a session that is named after it, as in `sent-back-session`. */
export const CHANGES = {
  flagged: "CHG-20261231-01",
  undone: "CHG-20261231-02",
  sentBack: "CHG-20261231-03",
  failing: "CHG-20261231-04",
  verified: "CHG-20261231-05",
  pending: "CHG-20261231-06",
};
/** The checks of the flagged and of the failing change printed it. */
export const SECRET = "secret-hunter2";

export function fixtureText(box, name) {
  const text = readFileSync(join(box.fixtures, name), "utf8")
    .replace(/\b1\d{12}\b/g, (time) => String(Number(time) + box.timeShift))
    .replaceAll("{{ROOT}}", box.root);
  return text.replaceAll("{{NODE}}", process.execPath);
}

/** The sandbox has the bridge of 0.1.0 installed, and a second repository as `blog`. */
export function releasedMachine() {
  const box = Object.assign(new Sandbox({ install: false }), { fixtures: FIXTURES, timeShift: 0 });
  box.blog = box.repository("Prøjects/blog");
  unpack(box);
  const built = JSON.parse(gunzipSync(readFileSync(join(FIXTURES, "built.json.gz"))));
  for (const [file, text] of Object.entries(built)) put(join(box.config, file), text);
  box.git(["add", "src/cart.ts"]);
  box.git(["commit", "-qm", "Add the cart"]);
  return box;
}

/** As 0.2.0 left it a minute ago, so that nothing has expired. With a vault, it has Codex too, and `blog` switched off. */
export function machineOfSecondRelease({ vault = true } = {}) {
  const box = new Sandbox({ install: false, vault });
  box.fixtures = join(RELEASES, vault ? "0.2.0" : "0.2.0-no-vault");
  box.timeShift = Date.now() - 60_000 - JSON.parse(readFileSync(join(box.fixtures, "made.json"))).at;
  const posts = Object.fromEntries(["post", "feed", "tag"].map((name) => [`src/${name}.ts`, "export {};\n"]));
  if (vault) box.blog = box.repository("Prøjects/blog", posts);
  // The records name the commits.
  const date = "2026-12-01T00:00:00Z";
  for (const cwd of vault ? [box.repo, box.blog] : [box.repo]) {
    const env = { ...box.env, GIT_COMMITTER_DATE: date };
    execFileSync("git", ["commit", "-q", "--amend", "--no-edit", `--date=${date}`], { cwd, env });
  }
  rmSync(join(box.repo, "src"), { recursive: true });
  unpack(box);
  return box;
}

export function filesUnder(folder) {
  return readdirSync(folder, { recursive: true }).filter((file) => statSync(join(folder, file)).isFile());
}

/** Those of a folder's files that hold `text`. */
export function filesWith(folder, text) {
  return filesUnder(folder).filter((file) => readFileSync(join(folder, file), "utf8").includes(text));
}

function unpack(box) {
  const places = { vault: box.vault, config: box.config, codex: box.env.CODEX_HOME, shop: box.repo };
  for (const [name, place] of Object.entries(places).filter(([name]) => existsSync(join(box.fixtures, name)))) {
    for (const file of filesUnder(join(box.fixtures, name))) put(join(place, file), fixtureText(box, join(name, file)));
  }
  chmodSync(join(box.bridge, "bin", "pace"), 0o755);
}
