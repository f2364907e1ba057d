import type { VNode } from "preact";
import { useLayoutEffect } from "preact/hooks";
import type { InstallPreview } from "../../hook-bridge/protocol/views/setup";
import type { Control } from "../control";
import { Checkbox } from "../ui/checkbox";
import { Banner, Button } from "../ui/components";
import { Dialog, openDialog } from "../ui/dialog";
import { useNews } from "../ui/hooks";
import { Installation, jobFor } from "./installation";
import { PathChoice } from "./path-choice";
import { errorWords } from "../error-words";
import { ProblemLink } from "./problem-link";
import { SETTINGS } from "./settings-strings";
import { TEXT } from "./strings";
import { Writes } from "./writes";

/** Shows what an install, an update or a repair would write. It writes nothing before the click. */
export function openSetup(control: Control): void {
  const setup = new Installation(control, jobFor(control.health.latest));
  openDialog(control, TEXT.titles[setup.job], (close) => <Setup setup={setup} close={close} />, "pace-setup");
}

function Setup({ setup, close }: { setup: Installation; close: () => void }): VNode {
  const { control, job, found } = setup;
  const { preview } = found;
  useNews(setup);
  useLayoutEffect(() => {
    // The person may correct a file in another program while this is open.
    const look = (): void => void setup.look();
    const unsubscribe = control.health.subscribe(look);
    window.addEventListener("focus", look);
    look();
    return () => {
      unsubscribe();
      window.removeEventListener("focus", look);
      setup.end();
    };
  }, []);

  const install = (): Promise<void> => setup.attempt(() => setup.install(close));
  const buttons = (
    <>
      <Button class="mod-cta" disabled={preview?.obstacles.length !== 0} onClick={install}>
        {TEXT.actions[job]}
      </Button>
      <Button class="mod-cancel" onClick={close}>
        {TEXT.notNow}
      </Button>
    </>
  );
  return (
    <Dialog failure={setup.failure ?? found.failure} buttons={buttons}>
      {job === "install" && <p>{TEXT.intro}</p>}
      {preview ? <Choices setup={setup} preview={preview} /> : found.failure === undefined && TEXT.looking}
    </Dialog>
  );
}

interface Props {
  setup: Installation;
  preview: InstallPreview;
}

function Choices({ setup, preview }: Props): VNode {
  const { control, choices, typed, autoApproveImports } = setup;
  const { node, force, migrate } = choices;
  const { obstacles, warnings, paceflow } = preview;
  return (
    <>
      {[...obstacles, ...warnings].map((problem) => (
        <Banner tone="warning" text={errorWords(problem)}>
          <ProblemLink control={control} problem={problem} />
        </Banner>
      ))}
      {(force || obstacles.some(({ kind }) => kind === "vault-differs" || kind === "bridge-newer")) && (
        <Checkbox name={TEXT.force} checked={force} onChange={(on) => setup.choose({ force: on })} />
      )}
      {paceflow && (
        <Checkbox
          name={TEXT.migrate}
          desc={TEXT.migrateHint(paceflow.backup)}
          checked={migrate}
          onChange={(on) => setup.choose({ migrate: on })}
        />
      )}
      <Agents setup={setup} preview={preview} />
      <PathChoice
        words={TEXT.node}
        found={node && { symbol: "square-terminal", name: `Node ${node.version}`, path: node.path }}
        typed={typed.node}
        onType={(text) => (typed.node = text)}
        use={() => setup.attempt(() => setup.useNode())}
      />
      <PathChoice
        words={TEXT.folder}
        found={{ symbol: "folder", name: "Claude Code", path: setup.found.folder ?? "" }}
        typed={typed.folder}
        onType={(text) => (typed.folder = text)}
        use={() => setup.attempt(() => setup.useFolder())}
      />
      {/* What would be written to a file that cannot be read is unknown. */}
      {!obstacles.some(({ kind }) => kind === "settings-unreadable") && <Writes preview={preview} />}
      {autoApproveImports !== undefined && (
        <Checkbox
          {...SETTINGS.autoApproveImports}
          checked={autoApproveImports}
          onChange={(on) => (setup.autoApproveImports = on)}
        />
      )}
    </>
  );
}

/** With one agent there is nothing to choose. The last agent cannot be unticked. */
function Agents({ setup, preview: { agents, settings } }: Props): VNode[] | null {
  const chosen = settings.map(({ agent }) => agent);
  if (agents.length < 2) return null;
  return agents
    .filter(({ installed }) => !installed)
    .map(({ agent, name, asksForTrust }) => (
      <Checkbox
        name={TEXT.gateAgent(name)}
        desc={asksForTrust ? TEXT.trustHint : undefined}
        checked={chosen.includes(agent)}
        disabled={chosen.includes(agent) && chosen.length === 1}
        onChange={(on) => setup.choose({ agents: on ? [...chosen, agent] : chosen.filter((other) => other !== agent) })}
      />
    ));
}
