// Another system on this machine, as WSL is to Windows: its own processes, home and repository, and the vault at another path.
import { execFile, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { chmodSync, mkdirSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { onTestFinished } from "vitest";
import { scratchEnvironment } from "../../scripts/scratch-environment.mjs";
import { put } from "../support/sandbox.js";

const NAMESPACES = ["--mount", "--pid", "--fork", "--kill-child", "--mount-proc"];
const SESSION = new URL("../../scripts/scripted-session.mjs", import.meta.url);

export const NO_NAMESPACES = spawnSync("unshare", [...NAMESPACES, "true"]).status !== 0 && "no namespaces can be made";

const quoted = (word) => `'${word}'`;

/** Takes the sandbox's repository to the far side. */
export async function farSide(box) {
  const [root, seed] = [join(box.root, "far"), join(box.root, "seed")];
  const [home, repo, vault] = ["home", "shop", "mnt"].map((name) => join(root, name));
  const env = scratchEnvironment(home);
  // As with nvm, only the shell's start-up files lead to a Node that will do.
  put(join(home, "system", "node"), "#!/bin/sh\nexit 1\n");
  chmodSync(join(home, "system", "node"), 0o755);
  put(join(home, ".bash_profile"), `echo Welcome; PATH="$HOME/bin:$PATH"`);
  renameSync(box.repo, repo);
  mkdirSync(vault);
  renameSync(root, seed);
  mkdirSync(root);

  const script = `mount -t tmpfs none "$1" && cp -a "$2/." "$1" && mount --bind "$3" "$4" && mount -t tmpfs none "$3" && echo up && while read _; do :; done`;
  const system = spawn("unshare", [...NAMESPACES, "sh", "-c", script, "sh", root, seed, box.vault, vault], {
    env: box.env,
  });
  onTestFinished(() => void system.stdin.end());
  await once(system.stdout, "data");
  rmSync(seed, { recursive: true });

  // Like wsl.exe, it passes no variable on, and keeps the working folder under its path over there.
  const program = join(box.root, "my launcher");
  const enter = `nsenter --mount=/proc/${system.pid}/ns/mnt --pid=/proc/${system.pid}/ns/pid_for_children`;
  const variables = Object.entries({ ...env, PATH: `${home}/system:/usr/bin:/bin` }).map((pair) =>
    quoted(pair.join("=")),
  );
  const folder = `"$([ "$PWD" = ${quoted(box.vault)} ] && echo ${quoted(vault)} || echo /)"`;
  put(
    program,
    `#!/bin/sh\n[ "$1" = -e ] || exit 64\nshift\nexec ${enter} env -i -C ${folder} ${variables.join(" ")} "$@"\n`,
  );
  chmodSync(program, 0o755);

  const run = async (...words) => (await promisify(execFile)(program, ["-e", ...words], { env: box.env })).stdout;
  return {
    ...{ root, home, vault, run, launcher: `"${program}" -e` },
    /** Gives what `work` returns over there, where it is called with a session of the agent's and `values`. */
    async agent(work, ...values) {
      const code = `import { ScriptedSession } from "${SESSION}";
        const session = new ScriptedSession(${JSON.stringify({ env, cwd: repo, id: "far-session" })});
        console.log(JSON.stringify(await (${work})(session, ...${JSON.stringify(values)})));`;
      return JSON.parse(await run(process.execPath, "--input-type=module", "-e", code));
    },
  };
}
