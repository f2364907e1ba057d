// Reads Claude Code's settings.json, as far as the gate depends on it. Codex's hooks.json has the same form.
import * as z from "zod/mini";
import { parseJson } from "../protocol/json";

const hookSchema = z.looseObject({ command: z.optional(z.string()), args: z.optional(z.array(z.string())) });
const clientSettingsSchema = z.looseObject({
  disableAllHooks: z.optional(z.boolean()),
  env: z.optional(z.record(z.string(), z.unknown())),
  enabledPlugins: z.optional(z.record(z.string(), z.unknown())),
  hooks: z.optional(
    z.record(z.string(), z.array(z.looseObject({ matcher: z.optional(z.string()), hooks: z.array(hookSchema) }))),
  ),
});
export type ClientSettings = z.infer<typeof clientSettingsSchema>;

export interface RegisteredHook {
  event: string;
  matcher: string;
  hook: z.infer<typeof hookSchema>;
}

/** Undefined for a file that the agent would skip whole. */
export function readClientSettings(text: string): ClientSettings | undefined {
  return clientSettingsSchema.safeParse(parseJson(text.trim() || "{}")).data;
}

/** The way to the first value that is not as the agent expects it. */
export function misshapenPath(text: string): (string | number)[] {
  const path = clientSettingsSchema.safeParse(parseJson(text)).error?.issues[0]?.path ?? [];
  return path.filter((step) => typeof step !== "symbol");
}

export function hooksIn(settings: ClientSettings | undefined): RegisteredHook[] {
  return Object.entries(settings?.hooks ?? {}).flatMap(([event, groups]) =>
    groups.flatMap(({ matcher = "", hooks }) => hooks.map((hook) => ({ event, matcher, hook }))),
  );
}

/** The entry is named by its last folders, because a settings file may reach it through a link. */
export function isOurs({ hook }: RegisteredHook, hookEntry: string): boolean {
  const tail = (path: string): string => path.split(/[\\/]/).slice(-3).join("/");
  // In a line for the shell, the entry stands before the agent's ID.
  const entry = hook.args?.[0] ?? /^(.*?)'? [a-z]+(?: \w+)?$/.exec(hook.command ?? "")?.[1];
  return entry !== undefined && tail(entry) === tail(hookEntry);
}

export function ourHooks(settings: ClientSettings | undefined, entry: string): RegisteredHook[] {
  return hooksIn(settings).filter((found) => isOurs(found, entry));
}

export function matchesTool(matcher: string, tool: string): boolean {
  if (matcher === "" || matcher === "*") return true;
  if (/^[\w|, -]+$/.test(matcher)) return matcher.split(/[|, ]+/).includes(tool);
  try {
    return new RegExp(matcher).test(tool);
  } catch (error) {
    if (error instanceof SyntaxError) return false;
    throw error;
  }
}

/** What an edit does to our hooks, in words that follow "This edit". Undefined if they all stay as they are. */
export function droppedHooks(before: string, after: string, hookEntry: string, agentName: string): string | undefined {
  const [was, is] = [readClientSettings(before), readClientSettings(after)];
  const ours = (settings: ClientSettings | undefined): string[] =>
    ourHooks(settings, hookEntry).map(({ event, matcher, hook }) =>
      JSON.stringify([event, matcher, Object.entries(hook).sort()]),
    );
  const kept = ours(is);
  if (ours(was).every((hook) => kept.includes(hook))) return undefined;
  return is
    ? "drops or alters PACE's hooks"
    : `leaves settings that ${agentName} cannot read, which drops PACE's hooks`;
}
