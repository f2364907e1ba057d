// Finds other hooks that could answer Claude Code's plan dialog or permission prompt in the person's place.
import { join } from "node:path";
import * as z from "zod/mini";
import type { HookReader } from "../../gate/agent";
import { hooksIn, isOurs, matchesTool, readClientSettings, type ClientSettings } from "../hook-settings";
import { MANAGED_FILE, MANAGED_FOLDER, projectSettingsFiles } from "./settings-files";

const installedPluginsSchema = z.object({
  plugins: z.record(z.string(), z.array(z.object({ installPath: z.string() }))),
});

/** The first file that registers such a hook for one of `events`. `roots` may each hold a `.claude` folder. */
export function rivalHookFile(
  call: HookReader,
  roots: string[],
  events: string[],
  tool = "ExitPlanMode",
): string | undefined {
  const { places } = call;
  const settingsFiles = [
    join(places.config, "settings.json"),
    join(MANAGED_FOLDER, MANAGED_FILE),
    ...roots.flatMap(projectSettingsFiles),
  ];
  const read = (file: string): ClientSettings | undefined => readClientSettings(call.read(file));
  const enabled = Object.fromEntries(settingsFiles.flatMap((file) => Object.entries(read(file)?.enabledPlugins ?? {})));
  const installed = installedPluginsSchema.safeParse(
    read(join(places.config, "plugins", "installed_plugins.json")),
  ).data;
  const pluginFiles = Object.entries(installed?.plugins ?? {})
    .flatMap(([name, copies]) => (enabled[name] ? copies : []))
    .flatMap(({ installPath }) => [
      join(installPath, "hooks", "hooks.json"),
      join(installPath, ".claude-plugin", "plugin.json"),
    ]);

  return [...settingsFiles, ...pluginFiles].find((file) =>
    hooksIn(read(file)).some(
      (found) =>
        events.includes(found.event) &&
        found.hook.async !== true &&
        matchesTool(found.matcher, tool) &&
        !isOurs(found, call.hookEntry),
    ),
  );
}
