import { dirname, join } from "node:path";
import { plainWording } from "../actions/wording";
import type { Environment } from "../protocol/environment";
import type { Wording } from "../protocol/messages/next-step";
import { within } from "../protocol/paths";
import { isListed, isProse } from "../protocol/plan/scope";
import type { GateState } from "../protocol/rules/gate";
import type { Session } from "../protocol/schemas/session";
import type { Settings } from "../protocol/schemas/settings";
import { absolute, runtime } from "../runtime/runtime";
import { readGateState } from "../store/changes/changes";
import { PLATFORM, readOrEmpty, realPath } from "../store/files/disk";
import { activationOf, governing, type Activation } from "../store/projects/activation";
import { dataFolderBeside, homeOf, HOOK_ENTRY, placesOf, type Places } from "../store/projects/places";
import { isLinked, projectNamed, siteOfPath, type Project, type Site } from "../store/projects/project";
import { readRegistry } from "../store/projects/registry";
import { readSettings } from "../store/projects/settings";
import { ignoredAmong, isIgnored } from "../store/repository/ignored";
import { readSession } from "../store/sessions/sessions";
import { sessionOf, SessionTransitions } from "../store/sessions/transitions";
import type { GatedAgent, Caller, HookProcess } from "./agent";

export interface FoundSite {
  site: Site;
  activation: Activation;
}

/** One run of a hook. Everything is read when first asked for and then kept: a shell command can name many files. */
export class Call {
  readonly agent: GatedAgent;
  readonly id: string | undefined;
  readonly cwd: string;
  readonly startedIn: string;
  readonly env: Environment;
  readonly bridgeFolder: string;
  readonly storeError: Error | undefined;
  readonly agents: GatedAgent[];
  readonly #known = new Map<string, unknown>();

  constructor(
    readonly caller: Caller,
    { env, bridgeFolder, agents, storeError }: HookProcess,
  ) {
    this.agent = caller.agent;
    this.id = caller.session;
    this.cwd = realPath(absolute(caller.cwd));
    this.startedIn = caller.startedIn === caller.cwd ? this.cwd : realPath(absolute(caller.startedIn));
    this.env = env;
    this.bridgeFolder = bridgeFolder;
    this.storeError = storeError;
    this.agents = agents;
  }

  /** The same call with nothing read yet, for a hook that waits. */
  afresh(): Call {
    return new Call(this.caller, this);
  }

  get hookEntry(): string {
    return join(this.bridgeFolder, HOOK_ENTRY);
  }

  /** Known even when the bridge's own configuration is damaged. */
  get configFolder(): string {
    return this.#once("config", () => realPath(this.agent.configFolder(this.env, homeOf(this.env))));
  }

  /** So is this. */
  get dataFolder(): string {
    return this.#once("data", () => dataFolderBeside(this.bridgeFolder));
  }

  get places(): Places {
    if (this.storeError) throw this.storeError;
    return this.#once("places", () => placesOf(this.env, this.configFolder, this.bridgeFolder));
  }

  get settings(): Settings {
    return this.#once("settings", () => readSettings(this.places));
  }

  get session(): Session {
    return this.#once("session", () => readSession(this.places, this.id));
  }

  get transitions(): SessionTransitions {
    return sessionOf(this.places, this.id, { ...this.caller, client: this.client });
  }

  /** The agent's process, or a shell of its. On Windows, the hook's parent may be a PowerShell that ends with it. */
  get client(): number | undefined {
    return this.caller.pid ?? (PLATFORM === "win32" ? undefined : runtime().ppid);
  }

  get wording(): Wording {
    return plainWording(this.settings, { agent: this.agent });
  }

  /** A person can answer the session: at its terminal, or from Obsidian. */
  get reachesPerson(): boolean {
    return (this.caller.attended || this.caller.background) && !this.teammate;
  }

  get teammate(): boolean {
    return this.caller.teammate !== undefined;
  }

  /** A file's text, or empty: for an adapter's look at its agent's own files. */
  read(path: string): string {
    return readOrEmpty(path);
  }

  /** The project that the agent is working in, on or not. */
  here(): FoundSite | undefined {
    return this.#once("here", () => this.find(this.cwd) ?? this.find(this.startedIn));
  }

  /** The same, if it is on. */
  active(): Site | undefined {
    const found = this.here();
    return found?.activation === "on" ? found.site : undefined;
  }

  /** The project that the session last worked in, if that is still on. */
  sessionProject(): Project | undefined {
    if (this.session.project === undefined) return undefined;
    const project = projectNamed(this.places, readRegistry(this.places), this.session.project);
    return activationOf({ project, checkout: project.root }, this.settings) === "on" ? project : undefined;
  }

  find(path: string): FoundSite | undefined {
    const site = siteOfPath(this.places, path, this.startedIn);
    return site && governing(site, path, this.settings, this.startedIn);
  }

  findFile(path: string): FoundSite | undefined {
    const key = `folder ${dirname(path)}`;
    const found = this.#once(key, () => this.find(path));
    // The next file may be the one that switches the project on.
    if (found?.activation !== "on") this.#known.delete(key);
    return found;
  }

  /** The path from its checkout if it is code, which the gate covers. Undefined if it is free. `ignores` costs more, and is asked last. */
  codeName({ project, checkout }: Site, path: string): string | undefined {
    const file = within(checkout, path, PLATFORM);
    const free = !file || isProse(file) || isListed(this.settings.ungated, file, PLATFORM) || !isLinked(project);
    return free ? undefined : file;
  }

  ignores(path: string): boolean {
    return this.#once(`ignored ${path}`, () => isIgnored(path, homeOf(this.env)));
  }

  /** Asks git about all of these at once: `rm -rf node_modules` would otherwise start it for each file. */
  askGitAbout(paths: string[]): void {
    const ignored = ignoredAmong(paths, homeOf(this.env));
    for (const path of paths) this.#known.set(`ignored ${path}`, ignored.has(path));
  }

  gateState(project: Project): GateState {
    return this.#once(`state ${project.foundIn ?? project.root}`, () =>
      readGateState(project, this.settings, this.session),
    );
  }

  #once<Value>(key: string, read: () => Value): Value {
    if (!this.#known.has(key)) this.#known.set(key, read());
    return this.#known.get(key) as Value;
  }
}
