import { Notice } from "obsidian";
import type { VNode } from "preact";
import type { Health, Problem } from "../../hook-bridge/protocol/views/setup";
import type { Control } from "../control";
import { errorWords } from "../error-words";
import { ago } from "../language";
import { Banner, Button } from "../ui/components";
import { useNews } from "../ui/hooks";
import { ask } from "../ui/prompts";
import { jobFor } from "./installation";
import { ProblemLink } from "./problem-link";
import { headline, needsPerson } from "./problems";
import { openSetup } from "./setup-modal";
import { BRIDGE_STATES, HOOK_STATES, TEXT } from "./strings";

const MOST_IN_SIDEBAR = 3;

/** For the sidebar: nothing while all is well, else the gravest problems and their cure. */
export function HealthWarning({ control }: { control: Control }): VNode | null {
  useNews(control.health);
  const health = control.health.latest;
  if (!health?.problems.length) return null;
  // An install cures all of its problems at once, so the gravest of them is enough.
  const forInstall = health.problems.find((problem) => !needsPerson(problem));
  const problems = health.problems.filter((problem) => problem === forInstall || needsPerson(problem));
  return (
    <Banner tone={health.gateRuns ? "warning" : "error"} text={headline(health)}>
      <Problems control={control} problems={problems.slice(0, MOST_IN_SIDEBAR)} />
      {problems.length > MOST_IN_SIDEBAR && <div>{TEXT.moreProblems(problems.length - MOST_IN_SIDEBAR)}</div>}
      {forInstall && <SetupButton control={control} health={health} />}
    </Banner>
  );
}

/** For the settings: all that the probe found. */
export function HealthReport({ control }: { control: Control }): VNode {
  useNews(control.health);
  const { latest: health, failure } = control.health;
  if (failure !== undefined) {
    return (
      <Banner tone="error" text={TEXT.unknown}>
        <div>{failure}</div>
        <Button onClick={() => control.health.probe()}>{TEXT.check}</Button>
      </Banner>
    );
  }
  if (!health) return <div class="pace-muted">{TEXT.checking}</div>;
  const tone = !health.gateRuns ? "error" : health.problems.length > 0 ? "warning" : "success";
  return (
    <>
      <Banner tone={tone} text={headline(health)}>
        <Problems control={control} problems={health.problems} />
      </Banner>
      <dl>{factsOf(health).map(([name, value]) => [<dt>{name}</dt>, <dd>{value ?? TEXT.none}</dd>])}</dl>
      <div class="pace-buttons">
        <SetupButton control={control} health={health} />
        <Button onClick={() => control.health.probe()}>{TEXT.check}</Button>
        {health.bridge && <Button onClick={() => confirmRemoval(control)}>{TEXT.remove}</Button>}
      </div>
    </>
  );
}

function Problems({ control, problems }: { control: Control; problems: Problem[] }): VNode[] {
  return problems.map((problem) => (
    <>
      <div>{errorWords(problem)}</div>
      <ProblemLink control={control} problem={problem} />
    </>
  ));
}

function SetupButton({ control, health }: { control: Control; health: Health }): VNode {
  return (
    <Button class={health.problems.every(needsPerson) ? undefined : "mod-cta"} onClick={() => openSetup(control)}>
      {TEXT.offers[jobFor(health)]}
    </Button>
  );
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
      await Promise.all([control.health.probe(), control.projects.refresh()]);
      new Notice([outcome, ...keptSkills.map(TEXT.kept)].join("\n"));
    },
  });
}

function factsOf({ node, bridge, agents }: Health): [string, string | undefined][] {
  return [
    ["Node", node && `${node.version} · ${node.path}`],
    [TEXT.bridge, bridge && [BRIDGE_STATES[bridge.state], bridge.release, bridge.path].filter(Boolean).join(" · ")],
    ...agents.map(({ name, hooks, lastRan }): [string, string] => [
      name,
      `${HOOK_STATES[hooks]} · ${lastRan === undefined ? TEXT.neverRan : TEXT.lastRan(ago(lastRan))}`,
    ]),
  ];
}
