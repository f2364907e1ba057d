// Our hooks in the text of an agent's settings.
import { isDeepStrictEqual } from "node:util";
import type { AgentId } from "../protocol/agents";
import { append, remove, type JsonPath } from "../protocol/json-splice";
import { agentNamed } from "./all";
import { isOurs, ourHooks, readClientSettings, type ClientSettings, type RegisteredHook } from "./hook-settings";

export function isRegistered(
  settings: ClientSettings | undefined,
  node: string,
  entry: string,
  agent: AgentId,
): boolean {
  const [found, wanted] = [ourHooks(settings, entry), agentNamed(agent).registration.hooks(node, entry)];
  return found.length === wanted.length && wanted.every((one) => found.some((other) => isDeepStrictEqual(one, other)));
}

/** `text` is settings that the agent can read, or empty. */
export function withOurHooks(text: string, node: string, entry: string, agent: AgentId): string {
  if (isRegistered(readClientSettings(text), node, entry, agent)) return text;
  return agentNamed(agent)
    .registration.hooks(node, entry)
    .reduce(addHook, text.trim() === "" ? "{}\n" : withoutOurHooks(text, entry));
}

export function withoutOurHooks(text: string, entry: string): string {
  return dropHooks(text, (found) => isOurs(found, entry));
}

/** A group, an event or the `hooks` object goes with its last hook. */
export function dropHooks(text: string, unwanted: (found: RegisteredHook) => boolean): string {
  const events = Object.entries(readClientSettings(text)?.hooks ?? {});
  for (const [event, groups] of events) {
    for (const [position, { matcher = "", hooks }] of groups.entries()) {
      const index = hooks.findIndex((hook) => unwanted({ event, matcher, hook }));
      if (index < 0) continue;
      const path: JsonPath = ["hooks", event, position, "hooks", index];
      const depth = hooks.length > 1 ? 5 : groups.length > 1 ? 3 : events.length > 1 ? 2 : 1;
      return dropHooks(remove(text, path.slice(0, depth)), unwanted);
    }
  }
  return text;
}

function addHook(text: string, { event, matcher, hook }: RegisteredHook): string {
  const group = { matcher: matcher || undefined, hooks: [hook] };
  const events = readClientSettings(text)?.hooks;
  if (!events) return append(text, [], { [event]: [group] }, "hooks");
  return events[event] ? append(text, ["hooks", event], group) : append(text, ["hooks"], [group], event);
}
