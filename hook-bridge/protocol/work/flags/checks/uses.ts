// Follows a check through package scripts, Makefiles and shell scripts to all that decides what it runs.
import { parse } from "unbash";
import { baseName, joinRelative } from "../../../paths";
import { commandsIn, nodesIn, wordsOf } from "../../../shell/syntax";
import type { FlagFacts } from "../facts";
import { dataOf, valuesAt } from "../structured";
import { configurationOf, keyIn, PACKAGE_JSON, bareConfiguration, type Part } from "./configuration";
import { commandsFor, readRecipes } from "./recipes";

/** Something that a check depends on, in each file that `covers` accepts. */
export interface Use extends Omit<Part, "name"> {
  covers: (path: string) => boolean;
  /** It is a program that the check starts. */
  isScript?: boolean;
}

/** Words that only start the program after them, with their options. */
const LAUNCHER =
  /^(?:(?:npx|bunx|uvx|env|cross-env|time|nice|exec|c8|nyc|xvfb-run|timeout \S+|(?:npm|pnpm|yarn|bundle) (?:exec|dlx)|(?:uv|poetry|pdm|pipenv|hatch|coverage) run|\S*python[\d.]* -m)(?: -\S*| \w+=\S*)* )+/;
const INTERPRETER = /^(?:node|tsx|ts-node|bun|deno|python[\d.]*|ruby|perl|php|pwsh|(?:ba|z|da)?sh|source|\.)$/;
const FOLDER_OPTION = /(?:^| )(?:-C|--prefix|--dir|--cwd|--directory)[ =](\S+)/;
const WORKSPACE_OPTION =
  /(?:^| )(?:(?:-w|-F|--workspace|--filter|workspace)[ =]\S+|-r|-ws|--recursive|--workspaces)(?= |$)/g;
const TASK_RUNNER = /^(?:turbo|lerna|nx)$/;
const MAKEFILES: Record<string, string[]> = {
  make: ["GNUmakefile", "Makefile", "makefile"],
  just: ["justfile", "Justfile"],
};

/** What each check uses. Folders are paths from the checkout, and a `cd` holds for the checks after it. */
export function usesOf(checks: string[], read: FlagFacts["read"], changed: string[]): Use[][] {
  const packages = [...new Set(changed.flatMap((path) => foldersAbove(path).slice(1, -1)))].filter(
    (folder) => read(joinRelative(folder, "package.json")) !== undefined,
  );
  let folder = "";
  return checks.map((check) => {
    const trail = new Trail(read, packages);
    folder = trail.script(check, folder);
    return trail.uses;
  });
}

class Trail {
  readonly uses: Use[] = [];
  private readonly followed = new Set<string>();

  /** `packages` are those in which something has changed. A command for all packages is followed into them. */
  constructor(
    private readonly read: FlagFacts["read"],
    private readonly packages: string[],
  ) {}

  /** Gives the folder that the script ends in. */
  script(source: string, start: string): string {
    const key = `${start}\0${source}`;
    if (this.followed.has(key) || this.followed.size > 200) return start;
    this.followed.add(key);
    const script = parse(source);
    const subshells = nodesIn(script).filter(({ type }) => type === "Subshell" || type === "CommandExpansion");
    const moves = [{ folder: start, until: Infinity }];
    const folderAt = (at: number): string => moves.findLast(({ until }) => at < until)?.folder ?? start;
    for (const command of commandsIn(script).sort((one, other) => one.pos - other.pos)) {
      const words = wordsOf(command);
      const here = folderAt(command.pos);
      const subshell = subshells.findLast(({ pos, end }) => pos <= command.pos && command.end <= end);
      if (words[0] !== "cd") this.command(words, here);
      else moves.push({ folder: this.folderFor(here, words[1] ?? ""), until: subshell?.end ?? Infinity });
    }
    return folderAt(source.length);
  }

  /** As when checks run, a folder that is not here is looked for in the root. A manifest tells that one is there. */
  private folderFor(here: string, named: string): string {
    const manifests = ["package.json", "Makefile", "pyproject.toml", "go.mod", "Cargo.toml", "pom.xml", "Gemfile"];
    const exists = (folder: string): boolean =>
      manifests.some((name) => this.read(joinRelative(folder, name)) !== undefined);
    if (named.includes("$")) return here;
    return named.startsWith(".") || exists(joinRelative(here, named)) || !exists(named)
      ? joinRelative(here, named)
      : joinRelative("", named);
  }

  private command(words: string[], here: string): void {
    if (/^(?:ba|z|da)?sh$/.test(words[0] ?? "") && /^-\w*c$/.test(words[1] ?? "")) {
      return void this.script(words[2] ?? "", here);
    }
    const [path = "", ...args] = words.join(" ").replace(LAUNCHER, "").split(" ");
    const program = baseName(path);
    // A launcher that measures coverage has thresholds of its own.
    for (const launcher of LAUNCHER.exec(words.join(" "))?.[0].split(" ") ?? []) this.configuration(launcher, [], here);
    const line = args.join(" ");
    const folder = joinRelative(here, FOLDER_OPTION.exec(line)?.[1] ?? "");
    const operands = line
      .replace(FOLDER_OPTION, "")
      .replace(WORKSPACE_OPTION, "")
      .split(" ")
      .filter((word) => /^[^-]/.test(word));

    if (path.includes("/")) this.file(joinRelative(here, path), here);
    if (INTERPRETER.test(program) && !/(?:^| )(?:-[cenp]|--check|--eval)(?: |$)/.test(line)) {
      const script = operands.find((word) => word !== "run" && this.isFileName(word, here));
      if (script) this.file(joinRelative(here, script), here);
    }
    if (/^(?:npm|pnpm|yarn|bun|turbo|lerna|nx|run-[sp]|npm-run-all)$/.test(program)) {
      const everywhere = line.search(WORKSPACE_OPTION) >= 0 || TASK_RUNNER.test(program);
      const names = operands.filter((word) => !/^run(?:-script)?$/.test(word));
      for (const name of /run/.test(program) || TASK_RUNNER.test(program) ? names : names.slice(0, 1)) {
        this.packageScript(name === "t" ? "test" : name, folder, everywhere);
      }
      // pnpm and yarn run a package's program by its name.
      if (/^(?:pnpm|yarn)$/.test(program)) this.configuration(names[0] ?? "", args, folder);
      if (/^(?:pnpm|yarn)$/.test(program) && TASK_RUNNER.test(names[0] ?? "")) this.command(names, folder);
    }
    if (Object.hasOwn(MAKEFILES, program)) {
      const named = /(?:^| )-f (\S+)/.exec(line)?.[1];
      const targets = operands.filter((word) => word !== named && !/=|^\d+$/.test(word));
      this.targets(named ? [named] : (MAKEFILES[program] ?? []), targets, folder);
    }
    this.configuration(program, args, here);
  }

  private isFileName(word: string, here: string): boolean {
    return (
      /\.(?:[cm]?[jt]s|py|rb|pl|php|ps1|(?:ba)?sh)$/.test(word) || this.read(joinRelative(here, word)) !== undefined
    );
  }

  private file(path: string, here: string): void {
    this.uses.push({ covers: (other) => other === path, take: bareConfiguration, isScript: true });
    const text = this.read(path) ?? "";
    if (/\.(?:ba)?sh$/.test(path) || /^#!.*\b(?:ba)?sh\b/.test(text)) this.script(text, here);
  }

  private packageScript(name: string, folder: string, everywhere: boolean): void {
    const candidates = foldersAbove(folder).map((above) => joinRelative(above, "package.json"));
    const manifest = candidates.find((path) => this.read(path) !== undefined) ?? joinRelative(folder, "package.json");
    const covers = (path: string): boolean => path === manifest || (everywhere && PACKAGE_JSON.test(baseName(path)));
    const data = dataOf(manifest, this.read(manifest) ?? "");
    for (const script of [`pre${name}`, name, `post${name}`]) {
      this.uses.push({ covers, entry: script, take: keyIn(PACKAGE_JSON, "scripts", script).take });
      const [source] = valuesAt(data, ["scripts", script]);
      if (typeof source === "string") this.script(source, joinRelative(manifest, ".."));
    }
    for (const each of everywhere ? this.packages : []) this.packageScript(name, each, false);
  }

  private targets(names: string[], targets: string[], folder: string): void {
    const paths = names.map((name) => joinRelative(folder, name));
    const recipes = readRecipes(paths.map((path) => this.read(path)).find(Boolean) ?? "");
    for (const target of targets.length > 0 ? targets : [undefined]) {
      const take = (text: string): string => bareConfiguration(commandsFor(readRecipes(text), target).join("\n"));
      this.uses.push({ covers: (path) => paths.includes(path), entry: target, take });
      for (const command of commandsFor(recipes, target)) this.script(command.replace(/^-/, ""), folder);
    }
  }

  /** A runner reads what is in its folder and above it. Build tools and pytest read what is below it too. */
  private configuration(program: string, args: string[], folder: string): void {
    const parts = configurationOf(program);
    const isNear = (path: string): boolean =>
      foldersAbove(folder).includes(joinRelative(path, "..")) ||
      (/^(?:pytest|rspec|cargo|mvn|gradle)/.test(program) && foldersAbove(path).includes(folder));
    for (const { name, ...part } of parts)
      this.uses.push({ ...part, covers: (path) => name.test(baseName(path)) && isNear(path) });
    const named = /(?:^| )(?:-c|--config|-p|--project)[ =](\S+)/.exec(args.join(" "))?.[1];
    if (named && parts.length > 0)
      this.uses.push({ covers: (path) => path === joinRelative(folder, named), take: bareConfiguration });
  }
}

/** The folder itself first, and the checkout last. */
function foldersAbove(folder: string): string[] {
  const segments = folder.split("/").filter(Boolean);
  return [...segments.map((_, index) => segments.slice(0, segments.length - index).join("/")), ""];
}
