// These are this computer's own, and not among the store's settings, which may be synced.
import type { SettingDefinitionItem } from "obsidian";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Control } from "../control";
import { report } from "../error-words";
import { Button, Labelled } from "../ui/components";
import { useNews, useRead } from "../ui/hooks";
import { mount } from "../ui/mount";
import { ask } from "../ui/prompts";
import { Disclosure } from "./agent-choice";
import { TEXT } from "./strings";

const MOST_AT_ONCE = [1, 2, 3, 4, 6, 8];

export function startingSettings(control: Control): SettingDefinitionItem {
  return {
    type: "group",
    heading: TEXT.heading,
    items: [
      {
        name: TEXT.most,
        desc: TEXT.mostHint,
        render: ({ controlEl }) => mount(controlEl, <MostAtOnce control={control} />, "pace-most"),
      },
      {
        name: TEXT.fromDevices,
        desc: TEXT.fromDevicesHint,
        render: ({ controlEl }) => mount(controlEl, <FromDevices control={control} />, "pace-from-devices"),
      },
    ],
  };
}

function MostAtOnce({ control }: { control: Control }): VNode {
  const { value } = useRead(() => control.starts.refresh(), [useNews(control.starts, control.health)]);
  const save = async (most: number): Promise<void> => {
    await (await control.host()).setMostAtOnce(most);
    await control.starts.refresh();
  };
  return (
    <Labelled label={TEXT.most}>
      <select
        class="dropdown"
        disabled={!value}
        value={value?.most}
        onChange={({ currentTarget }) => void save(Number(currentTarget.value)).catch(report)}
      >
        {MOST_AT_ONCE.map((most) => (
          <option value={most}>{most}</option>
        ))}
      </select>
    </Labelled>
  );
}

function FromDevices({ control }: { control: Control }): VNode {
  const [switches, setSwitches] = useState(0);
  const news = useNews(control.device, control.health);
  const { value } = useRead(async () => (await control.host()).readDeviceSettings(), [news, switches]);
  const set = async (on: boolean): Promise<void> => {
    await (await control.host()).letDevicesStart(on);
    setSwitches(switches + 1);
    await control.starts.refresh();
  };
  const confirm = async (): Promise<void> =>
    ask(control, {
      title: TEXT.fromDevices,
      text: TEXT.fromDevicesText,
      show: <Disclosure agents={(await control.starts.refresh()).agents} />,
      action: TEXT.allow,
      submit: () => set(true),
    });
  if (value?.starting)
    return (
      <Button key="forbid" onClick={() => set(false)}>
        {TEXT.forbid}
      </Button>
    );
  return (
    <Button disabled={!value?.devices.length} onClick={confirm}>
      {TEXT.allow}
    </Button>
  );
}
