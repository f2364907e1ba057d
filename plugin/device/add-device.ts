import { Platform, type Notice, type Plugin } from "obsidian";
import { DEVICE_VIEW, type Control } from "../control";
import { SIDEBAR_ICON } from "../control-center/open-sidebar";
import { report } from "../error-words";
import { followLinks } from "../links";
import { WORDS } from "../strings";
import { needNotice } from "../ui/need-notice";
import { REASON_NAMES } from "../ui/reasons";
import { DeviceView } from "./device-view";
import { TEXT } from "./strings";

/** This Obsidian as a device that answers other computers. On a phone, that is its control center. */
export function addDevice(plugin: Plugin, control: Control): void {
  const open = (): Promise<void> => control.openDevice().catch(report);
  plugin.registerView(DEVICE_VIEW, (leaf) => new DeviceView(leaf, control));
  if (!Platform.isMobile)
    return void plugin.addCommand({ id: "answer-another-computer", name: TEXT.openOthers, callback: open });

  plugin.register(announceRequests(control));
  plugin.addRibbonIcon(SIDEBAR_ICON, WORDS.openCenter, open);
  plugin.addCommand({ id: "open-control-center", name: WORDS.openCenter, callback: open });
  followLinks(plugin, (target) => control.openDevice(target));
}

/** Speaks up when a request arrives while the person is elsewhere in the vault. Returns the way to stop. */
function announceRequests(control: Control): () => void {
  const { device, app } = control;
  let known: Set<string> | undefined;
  let notice: Notice | undefined;
  const unsubscribe = device.subscribe(() => {
    const needs = device.needs();
    const fresh = needs.find(({ id }) => known && !known.has(id));
    known = new Set(needs.map(({ id }) => id));
    if (!fresh || app.workspace.getActiveViewOfType(DeviceView)) return;
    notice?.hide();
    const open = (): void => void control.openDevice().catch(report);
    notice = needNotice(`${REASON_NAMES[fresh.reason]} · ${fresh.project}`, fresh.plan.title, open);
  });
  return () => {
    unsubscribe();
    notice?.hide();
  };
}
