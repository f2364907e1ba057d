import type { SettingDefinition } from "obsidian";
import type { Control } from "../control";
import { reportUnlessUnreachable } from "../error-words";
import { translated } from "../language";
import { mount } from "../ui/mount";
import { PathChoice } from "./path-choice";

const TEXT = translated(
  {
    label: "Launcher",
    desc: "For this device. If your agent runs where Obsidian cannot see it, give the command that leads there.",
    hint: 'For WSL it is "wsl.exe -e", and for a Flatpak "flatpak-spawn --host". Otherwise leave this empty.',
    use: "Use this launcher",
  },
  {
    label: "启动器",
    desc: "仅用于本设备。如果代理运行在 Obsidian 看不到的地方，请填写通往那里的命令。",
    hint: "WSL 请填“wsl.exe -e”，Flatpak 请填“flatpak-spawn --host”。其他情况请留空。",
    use: "使用此启动器",
  },
);

/** It is used on a click, and not at each key: half a command must never run. The health above it tells how that went. */
export function launcherSetting(control: Control, used: () => Promise<void>): SettingDefinition {
  return {
    name: TEXT.label,
    desc: TEXT.desc,
    render({ infoEl }) {
      let typed = control.launcher();
      const use = (): Promise<void> => control.useLauncher(typed).catch(reportUnlessUnreachable).then(used);
      const field = (
        <PathChoice words={TEXT} found={undefined} typed={typed} onType={(text) => (typed = text)} use={use} />
      );
      return mount(infoEl, field, "pace-launcher");
    },
  };
}
