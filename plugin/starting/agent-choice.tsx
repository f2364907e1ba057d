// Which agent, where, and what starting it means.
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { StartableAgent } from "../../hook-bridge/protocol/views/starting";
import { errorWords } from "../error-words";
import { Checkbox } from "../ui/checkbox";
import { Banner, Inline } from "../ui/components";
import { TEXT } from "./strings";

export interface Chosen {
  agent: string;
  /** Left out where there is no such choice. */
  inWorktree?: boolean;
}

type Offered = Pick<StartableAgent, "id" | "name"> & Partial<StartableAgent>;

/** It keeps `chosen` up to date, for the dialog that it stands in. */
export function AgentChoice({ agents, chosen }: { agents: Offered[]; chosen: Chosen }): VNode {
  const [{ agent, inWorktree }, show] = useState({ ...chosen });
  const choose = (change: Partial<Chosen>): void => show({ ...Object.assign(chosen, change) });
  return (
    <>
      {agents.length > 1 && (
        <label class="pace-agent-choice">
          <span class="setting-item-name">{TEXT.agent}</span>
          <select
            class="dropdown"
            value={agent}
            onChange={({ currentTarget }) => choose({ agent: currentTarget.value })}
          >
            {agents.map(({ id, name }) => (
              <option value={id}>{name}</option>
            ))}
          </select>
        </label>
      )}
      {inWorktree !== undefined && (
        <Checkbox
          name={TEXT.inWorktree}
          desc={TEXT.inWorktreeHint}
          checked={inWorktree}
          onChange={(checked) => choose({ inWorktree: checked })}
        />
      )}
      <Disclosure agents={agents.filter(({ id, agreed }) => id === agent && agreed === false)} />
    </>
  );
}

export function Disclosure({ agents }: { agents: Offered[] }): VNode | null {
  if (agents.length === 0) return null;
  return (
    <Banner tone="warning" text={TEXT.spends}>
      {agents.map(({ unasked }) => (
        <Inline text={errorWords(unasked)} />
      ))}
      <div>{TEXT.stillGated}</div>
    </Banner>
  );
}
