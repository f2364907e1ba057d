// What keeps Codex from running hooks that are properly registered.
import { join } from "node:path";
import { stated } from "../../protocol/refusal";
import { CONFIG_UNREADABLE, HOOKS_FEATURE_OFF, HOOKS_UNTRUSTED } from "../../protocol/refusals/problems";
import type { Problem } from "../../protocol/views/setup";
import type { AgentInstall, HealthCheck, SettingsText } from "../agent";
import { readCodexConfig, switchesHooksOff, trustsOurHooks } from "./config";

const userConfig = ({ config }: AgentInstall): string => join(config, "config.toml");
const projectConfig = (root: string): string => join(root, ".codex", "config.toml");

export const CODEX_HEALTH: HealthCheck = {
  everywhere(install) {
    const file = install.read(userConfig(install));
    const { path } = file;
    const config = readCodexConfig(file.text);
    if (!config) return [{ kind: "settings-unreadable", path, ...stated(CONFIG_UNREADABLE, { agent: "Codex", path }) }];
    const { registered, entry } = install;
    if (switchesHooksOff(config) || trustsOurHooks(config, registered.path, registered.settings, entry)) {
      return switchedOff(file);
    }
    return [{ kind: "hooks-untrusted", path: registered.path, ...stated(HOOKS_UNTRUSTED, { agent: "Codex" }) }];
  },
  inRepository: ({ read }, root) => switchedOff(read(projectConfig(root))),
  files: (install, roots) => [userConfig(install), ...roots.map(projectConfig)],
};

function switchedOff({ path, text }: SettingsText): Problem[] {
  const isOff = switchesHooksOff(readCodexConfig(text));
  return isOff ? [{ kind: "hooks-feature-off", path, ...stated(HOOKS_FEATURE_OFF, { path }) }] : [];
}
