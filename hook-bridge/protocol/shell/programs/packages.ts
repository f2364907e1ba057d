import { readOptions } from "./options";
import type { Program, Programs, Run } from "./run";

/** `npx tool` runs `tool`, which may be one of ours. */
function runPackage(run: Run, args = run.args): void {
  run.apart().execute(readOptions(args, { valued: "p package", leading: true }).operands);
  run.files.loseTrack();
}

/** `verbs` install or inspect packages; the empty verb is the program run bare. Any other runs the project's code. */
function manager(verbs: string): Program {
  const pattern = new RegExp(`^(${verbs}) `);
  return (run) => {
    const valued = "C prefix cwd dir filter F w workspace";
    const { operands } = readOptions(run.args, { valued, leading: true });
    const verb = operands.slice(0, 2).map(({ text }) => text);
    if (/^(exec|dlx|x)$/.test(verb[0] ?? "")) runPackage(run, operands.slice(1));
    else if (pattern.test(`${verb.join(" ")} `)) {
      run.files.stirred = true;
      run.files.routine.add("install");
    } else run.files.loseTrack();
  };
}

const pip = manager("|install|uninstall|download|list|show|freeze|check");

export const PACKAGE_MANAGERS: Programs = {
  "npx pnpx bunx": (run) => runPackage(run),
  "npm pnpm yarn bun": manager(
    "|install|i|ci|add|remove|rm|uninstall|update|up|upgrade|dedupe|prune|ls|list|view|info|outdated|why|audit",
  ),
  "pip pip3 pipx": pip,
  "python python3 py"(run) {
    if (run.args[0]?.text === "-m" && run.args[1]?.text === "pip") run.execute(run.args.slice(1));
    else run.files.loseTrack();
  },
  "uv poetry pipenv pdm": manager("install|add|remove|sync|lock|update|show|tree|pip (install|uninstall|sync|list)"),
  cargo: manager("add|remove|fetch|install|update|tree"),
  go: manager("get|install|list|version|mod (download|tidy)"),
  "bundle gem composer": manager("install|add|require|remove|update|list|show"),
  dotnet: manager("restore|add package"),
  "apt apt-get dnf yum apk brew conda mamba": manager("install|add|update|upgrade|remove|uninstall|list|search|info"),
};
