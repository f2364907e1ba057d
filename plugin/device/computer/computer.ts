// This computer as the one that runs the agent, which paired devices answer.
import { Notice, type Plugin } from "obsidian";
import { DEVICE_FOLDER } from "../../../hook-bridge/protocol/devices/folder";
import type { Control } from "../../control";
import { ask } from "../../ui/prompts";
import { followVault } from "../../vault-changes";
import { TEXT } from "./strings";

export function addComputer(plugin: Plugin, control: Control): void {
  plugin.addCommand({ id: "confirm-device", name: TEXT.confirm, callback: () => confirmDevice(control) });

  let turn = Promise.resolve();
  const exchange = (projects: string[]): void => {
    const next = (): Promise<void> => control.inBackground((host) => host.exchangeWithDevices(projects));
    if (control.projects.problem === undefined) turn = turn.then(next);
  };
  plugin.register(control.projects.subscribe((changed) => exchange([...changed])));
  // Before the workspace is up, Obsidian reports every file of the vault as new.
  control.whenIdle(() => {
    followVault(control, plugin.app.vault, (path) => path.startsWith(`${DEVICE_FOLDER}/answer `) && exchange([]));
    return Promise.resolve();
  });
}

export function confirmDevice(control: Control): void {
  ask(control, {
    title: TEXT.confirm,
    fields: { code: { label: TEXT.code, hint: TEXT.codeHint } },
    action: TEXT.pair,
    async submit({ code }) {
      new Notice(TEXT.done(await (await control.host()).pairDevice(code)));
    },
  });
}
