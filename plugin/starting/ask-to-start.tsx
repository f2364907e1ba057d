import { Notice } from "obsidian";
import type { Control } from "../control";
import { ask, type Question } from "../ui/prompts";
import { AgentChoice, type Chosen } from "./agent-choice";
import { TEXT } from "./strings";

interface StartQuestion<Name extends string> extends Omit<Question<Name>, "submit"> {
  /** The agent of the session that is resumed. */
  only?: string;
  offersWorktree?: boolean;
  /** The person has just clicked, so there is no dialog unless they have something to choose or to agree to. */
  clicked?: boolean;
  submit: (chosen: Chosen, values: Partial<Record<Name, string>>) => Promise<unknown>;
}

/** Every start leads through this. */
export async function askToStart<Name extends string = never>(
  control: Control,
  { only, offersWorktree, clicked, submit, ...question }: StartQuestion<Name>,
): Promise<void> {
  const agents = (await control.starts.refresh()).agents.filter(({ id }) => id === (only ?? id));
  const [first, second] = agents;
  if (!first) throw new Error(TEXT.noAgent);
  const chosen: Chosen = { agent: first.id, inWorktree: offersWorktree ? false : undefined };
  if (clicked && first.agreed && !second) return void (await submit(chosen, {}));
  ask(control, {
    ...question,
    below: <AgentChoice agents={agents} chosen={chosen} />,
    async submit(values) {
      await (await control.host()).chooseAgent(chosen.agent);
      await control.starts.refresh();
      await submit(chosen, values);
    },
  });
}

/** A client takes some seconds to start. */
export async function whileStarting<Result>(starting: Promise<Result>): Promise<Result> {
  const notice = new Notice(TEXT.starting, 0);
  return starting.finally(() => notice.hide());
}
