import type { SettingDefinitionItem } from "obsidian";
import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Control } from "../../control";
import { report } from "../../error-words";
import { ago } from "../../language";
import { Banner, Button, Labelled, Visible } from "../../ui/components";
import { useNews, useRead } from "../../ui/hooks";
import { mount } from "../../ui/mount";
import { confirmDevice } from "./computer";
import { TEXT } from "./strings";

/** Neither is among the store's settings, which may be synced. */
export function deviceSettings(control: Control): SettingDefinitionItem {
  return {
    type: "group",
    heading: TEXT.heading,
    items: [
      {
        name: TEXT.paired,
        desc: TEXT.pairedHint,
        render: ({ infoEl }) => mount(infoEl, <Paired control={control} />, "pace-paired"),
      },
      {
        name: TEXT.command,
        desc: TEXT.commandHint,
        render: ({ infoEl }) => mount(infoEl, <Command control={control} />, "pace-field"),
      },
    ],
  };
}

/** However a device is paired or unpaired, the computer's note in the vault changes with it. */
function Paired({ control }: { control: Control }): VNode {
  const news = useNews(control.device, control.health);
  const { value, failure } = useRead(async () => (await control.host()).readDeviceSettings(), [news]);
  if (failure !== undefined) return <Banner tone="error" text={failure} />;
  return (
    <>
      {value?.devices.length === 0 && <p class="pace-muted">{TEXT.none}</p>}
      {value?.devices.map(({ id, name, pairedAt }) => (
        <div key={id} class="pace-buttons">
          <span>
            <Visible text={name} />
            <span class="pace-muted">{` · ${TEXT.since(ago(pairedAt))}`}</span>
          </span>
          <Button aria-label={TEXT.unpairNamed(name)} onClick={async () => (await control.host()).unpairDevice(name)}>
            {TEXT.unpair}
          </Button>
        </div>
      ))}
      <Button onClick={() => confirmDevice(control)}>{TEXT.confirm}</Button>
    </>
  );
}

/** It is saved when the field is left, and not at each key: half a command must never run. */
function Command({ control }: { control: Control }): VNode {
  const { value } = useRead(async () => (await control.host()).readDeviceSettings(), [useNews(control.health)]);
  const unsaved = useRef<string | undefined>(undefined);
  const save = (): void => {
    const command = unsaved.current;
    unsaved.current = undefined;
    if (command !== undefined)
      control
        .host()
        .then((host) => host.setCommand(command))
        .catch(report);
  };
  useLayoutEffect(() => save, []);
  return (
    <Labelled label={TEXT.command}>
      <input
        type="text"
        spellcheck={false}
        disabled={!value}
        defaultValue={value?.command}
        onInput={({ currentTarget }) => (unsaved.current = currentTarget.value)}
        onChange={save}
      />
    </Labelled>
  );
}
