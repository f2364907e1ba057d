// Without Git Bash, each command runs in a shell of Windows' own, where a pipeline has the result of its last program.
import { endingOf, type CheckShell, type ShellOptions } from "./check-shell";
import { startGroup, type ProcessGroup } from "./process-group";

const SET_UP = /^(?:cd|pushd|popd|set)(?: [^&|<>]*)?$/i;

/** A command in cmd.exe's terms, after those of the earlier ones that only changed the folder or set a variable. */
export function windowsLine(earlier: string[], command: string): string {
  const translate = (text: string): string =>
    text
      .replace(/\s*\\\n\s*/g, " ")
      .replace(/([&|])\n\s*/g, "$1 ")
      .replace(/^export (\w+)=(["']?)([^"']*)\2$/, 'set "$1=$3"');
  return [...earlier.map(translate).filter((line) => SET_UP.test(line)), translate(command)].join(" && ");
}

export function windowsShell({ cwd, env, onOutput }: ShellOptions): CheckShell {
  const earlier: string[] = [];
  let group: ProcessGroup | undefined;
  return {
    run(command) {
      const line = windowsLine(earlier, command);
      earlier.push(command);
      // cmd.exe would run the first line alone, and call that a pass.
      if (line.includes("\n")) {
        onOutput("This check spans lines, which needs bash. Run `pace verify` in Git Bash.\n");
        return Promise.resolve(endingOf(1));
      }
      group = startGroup([line], { cwd, env, shell: true }, onOutput);
      group.input.end();
      return group.closed.then(endingOf);
    },
    stop: () => group?.stop(),
    close: () => Promise.resolve(),
  };
}
