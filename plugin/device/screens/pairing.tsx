import { Platform } from "obsidian";
import type { VNode } from "preact";
import { LONGEST_DEVICE_NAME } from "../../../hook-bridge/protocol/devices/notes";
import { groupedCode } from "../../../hook-bridge/protocol/devices/signing";
import type { Control } from "../../control";
import { WORDS } from "../../strings";
import { Button, Icon, Section } from "../../ui/components";
import { ask } from "../../ui/prompts";
import { TEXT } from "../strings";

export function Invitation({ control }: { control: Control }): VNode {
  return (
    <div class="pace-device-card">
      <Icon name="smartphone" />
      <h1>{TEXT.invitation}</h1>
      <p>{TEXT.invitationText}</p>
      <Button class="mod-cta" onClick={() => askToPair(control)}>
        {TEXT.pair}
      </Button>
    </div>
  );
}

export function PairingCode({ control, code }: { control: Control; code: string }): VNode {
  return (
    <div class="pace-device-card">
      <p>{TEXT.typeCode}</p>
      <div class="pace-device-command">
        {"/pace pair "}
        <div class="pace-device-code">{groupedCode(code)}</div>
      </div>
      <p>{TEXT.orInObsidian}</p>
      <p class="pace-muted">{TEXT.waitingForComputer}</p>
      <Button onClick={() => control.device.stopAsking()}>{WORDS.cancel}</Button>
    </div>
  );
}

export function Computers({ control }: { control: Control }): VNode {
  const { device } = control;
  return (
    <Section heading={TEXT.computers}>
      {device.computers().map(({ name }) => (
        <p class="pace-muted">{TEXT.pairedWith(name, device.identity?.name ?? "")}</p>
      ))}
      {device.asking().length === 0 && <Button onClick={() => askToPair(control)}>{TEXT.pairAnother}</Button>}
    </Section>
  );
}

async function askToPair(control: Control): Promise<void> {
  const { device } = control;
  if (device.identity) return device.askToPair(device.identity.name);
  const usual = Platform.isIosApp ? (Platform.isTablet ? "iPad" : "iPhone") : Platform.isAndroidApp ? "Android" : "";
  ask(control, {
    title: TEXT.pair,
    fields: { name: { label: TEXT.deviceName, hint: TEXT.deviceNameHint, value: usual } },
    action: TEXT.showCode,
    async submit({ name }) {
      if (name.length > LONGEST_DEVICE_NAME) throw new Error(TEXT.longName(LONGEST_DEVICE_NAME));
      await device.askToPair(name.replace(/[\s\p{Cc}]+/gu, " "));
    },
  });
}
