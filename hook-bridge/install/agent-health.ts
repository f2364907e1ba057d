// Whether an agent will run the gate.
import type { AgentInstall } from "../agents/agent";
import { agentNamed, HOME_AGENT } from "../agents/all";
import { ourHooks } from "../agents/hook-settings";
import { isRegistered } from "../agents/registration";
import type { Environment } from "../protocol/environment";
import type { AgentHealth, FoundNode, Problem } from "../protocol/views/setup";
import { ifWritable, namesIn, readOrEmpty, realPath } from "../store/files/disk";
import { readBridgeConfig, type Layout } from "./layout";
import { paceflowProblems } from "./paceflow";
import { probeGate } from "./probe";
import { hooksMissing } from "./problems";
import { readSettingsFile } from "./settings-file";

/** What the examination of one agent finds. */
export interface AgentReport extends Omit<AgentHealth, "lastRan"> {
  /** The gravest is first. */
  problems: Problem[];
  gateRuns: boolean;
  /** The Node that its hooks are registered with, if that runs. */
  node: FoundNode | undefined;
}

/** `roots` are the repositories whose own settings count too. */
export async function examineAgent(env: Environment, layout: Layout, roots: string[]): Promise<AgentReport> {
  const { id, name, registration, health } = agentNamed(layout.agent);
  const install = installOf(env, layout);
  const { settings, problem: unreadable } = readSettingsFile(layout);
  const gate = ourHooks(settings, layout.entry).find(registration.isGate)?.hook;
  // A hook that is a line for the shell cannot be run as it stands. What an install would register is run in its place.
  const program = gate?.args ? gate.command : readBridgeConfig(layout)?.node;
  const complete = program !== undefined && isRegistered(settings, program, layout.entry, id);
  const args = gate?.args ?? (complete ? [layout.entry, "gate"] : undefined);
  const { node, problem: silent } = await probeGate(program, args, env);
  const hindrances = health.everywhere(install).filter(({ kind }) => complete || kind !== "hooks-untrusted");
  const problems = [
    ...hindrances,
    unreadable ?? (complete ? undefined : hooksMissing(layout.settings, gate !== undefined)),
    silent,
    ...roots.flatMap((root) => health.inRepository(install, root)),
    ...(id === HOME_AGENT.id ? paceflowProblems(layout, install, roots) : []),
  ];
  const [hindrance] = hindrances;
  const registered = complete ? "registered" : gate ? "incomplete" : "missing";
  return {
    agent: id,
    name,
    hooks: hindrance ? (hindrance.kind === "hooks-untrusted" ? "untrusted" : "disabled") : registered,
    problems: problems.filter((problem) => problem !== undefined),
    gateRuns: args !== undefined && !hindrance && node !== undefined && !silent,
    node,
  };
}

/** What would switch the hooks off however they are installed. Trust is asked for afterwards. */
export function hindrancesTo(env: Environment, layout: Layout): Problem[] {
  const problems = agentNamed(layout.agent).health.everywhere(installOf(env, layout));
  return problems.filter(({ kind }) => kind !== "hooks-untrusted");
}

/** Every file that the examination reads settings from. */
export function examinedFiles(env: Environment, layout: Layout, roots: string[]): string[] {
  return [layout.settings, ...agentNamed(layout.agent).health.files(installOf(env, layout), roots)];
}

function installOf(env: Environment, layout: Layout): AgentInstall {
  const { text = "", settings } = readSettingsFile(layout);
  return {
    env,
    config: layout.config,
    entry: layout.entry,
    registered: { path: layout.settings, text, settings },
    // The agent cannot read a file that we may not read either.
    read: (path) => ({ path, text: ifWritable(() => readOrEmpty(path)) ?? "" }),
    namesIn,
    isSameFile: (one, other) => realPath(one) === realPath(other),
  };
}
