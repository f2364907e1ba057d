import { Notice } from "obsidian";
import { AGENT_NAMES } from "../../hook-bridge/protocol/agents";
import type { Health } from "../../hook-bridge/protocol/views/setup";
import type { Control } from "../control";
import { ago } from "../language";
import { banner, button } from "../ui/elements";
import { ask } from "../ui/prompts";
import { drawProblem, headline, needsPerson } from "./problems";
import { jobFor, openSetup } from "./setup-modal";
import { BRIDGE_STATES, HOOK_STATES, TEXT } from "./strings";

const MOST_IN_SIDEBAR = 3;

/** For the sidebar: nothing while all is well, else the gravest problems and their cure. */
export function drawHealthWarning(parent: HTMLElement, control: Control): void {
  const health = control.health.latest;
  if (!health?.problems.length) return;
  // An install cures all of its problems at once, so the gravest of them is enough.
  const forInstall = health.problems.find((problem) => !needsPerson(problem));
  const problems = health.problems.filter((problem) => problem === forInstall || needsPerson(problem));
  const body = banner(parent, health.gateRuns ? "warning" : "error", headline(health));
  for (const problem of problems.slice(0, MOST_IN_SIDEBAR)) drawProblem(body, control, problem);
  if (problems.length > MOST_IN_SIDEBAR) body.createDiv({ text: TEXT.moreProblems(problems.length - MOST_IN_SIDEBAR) });
  if (forInstall) button(body, TEXT.offers[jobFor(health)], () => openSetup(control), "mod-cta");
}

/** For the settings: all that the probe found. */
export function drawHealth(parent: HTMLElement, control: Control): void {
  const health = control.health.latest;
  if (!health) return void parent.createDiv({ cls: "pace-muted", text: TEXT.checking });
  const tone = !health.gateRuns ? "error" : health.problems.length > 0 ? "warning" : "success";
  const body = banner(parent, tone, headline(health));
  for (const problem of health.problems) drawProblem(body, control, problem);

  const list = parent.createEl("dl");
  for (const [name, value] of factsOf(health)) {
    list.createEl("dt", { text: name });
    list.createEl("dd", { text: value ?? TEXT.none });
  }
  const buttons = parent.createDiv({ cls: "pace-buttons" });
  button(
    buttons,
    TEXT.offers[jobFor(health)],
    () => openSetup(control),
    health.problems.every(needsPerson) ? "" : "mod-cta",
  );
  button(buttons, TEXT.check, () => control.health.probe());
  if (health.bridge) button(buttons, TEXT.remove, () => confirmRemoval(control));
}

export function confirmRemoval(control: Control): void {
  ask(control, {
    title: TEXT.removeTitle,
    text: TEXT.removeText,
    action: TEXT.remove,
    destructive: true,
    async submit() {
      const host = await control.host();
      const { changes, keptSkills } = await host.uninstall();
      const outcome = (changes.length > 0 ? TEXT.removed : TEXT.nothingToRemove)(await host.claudeFolder());
      await control.health.probe();
      new Notice([outcome, ...keptSkills.map(TEXT.kept)].join("\n"));
    },
  });
}

function factsOf({ node, bridge, agents }: Health): [string, string | undefined][] {
  return [
    ["Node", node && `${node.version} · ${node.path}`],
    [TEXT.bridge, bridge && [BRIDGE_STATES[bridge.state], bridge.release, bridge.path].filter(Boolean).join(" · ")],
    ...agents.map(({ agent, hooks, lastRan }): [string, string] => [
      AGENT_NAMES[agent],
      `${HOOK_STATES[hooks]} · ${lastRan === undefined ? TEXT.neverRan : TEXT.lastRan(ago(lastRan))}`,
    ]),
  ];
}
