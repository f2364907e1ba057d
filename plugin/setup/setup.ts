import { Notice, type Plugin } from "obsidian";
import type { Control } from "../control";
import { report } from "../error-words";
import { confirmRemoval } from "./health";
import { jobFor } from "./installation";
import { healthText } from "./problems";
import { SettingsTab } from "./settings-tab";
import { openSetup } from "./setup-modal";
import { TEXT } from "./strings";

/** On this device only: a synced vault still needs its hooks on each computer. */
const OFFERED = "pace-control:setup-offered";
const FOLLOW_MS = 10_000;
const REPROBE_MS = 5 * 60_000;

export function addSetup(plugin: Plugin, control: Control): void {
  const { app } = plugin;
  const { health } = control;
  plugin.addSettingTab(new SettingsTab(plugin, control));
  plugin.addCommand({ id: "set-up", name: TEXT.command, callback: () => openSetup(control) });
  plugin.addCommand({ id: "remove-bridge", name: TEXT.removeTitle, callback: () => confirmRemoval(control) });
  plugin.addCommand({ id: "check-gate", name: TEXT.checkCommand, callback: () => tellHealth(control).catch(report) });

  // The set-up opens by itself once, and an update once for each release. After that the sidebar offers them.
  const unsubscribe = health.subscribe(() => {
    if (!health.latest) return;
    unsubscribe();
    const job = jobFor(health.latest);
    const offer = job === "update" ? plugin.manifest.version : job;
    if (job === "repair" || app.loadLocalStorage(OFFERED) === offer) return;
    app.saveLocalStorage(OFFERED, offer);
    openSetup(control);
  });
  plugin.register(unsubscribe);
  control.whenIdle(() => health.probe());
  const follow = async (): Promise<void> => {
    if (await health.isOutdated()) await Promise.all([health.probe(), control.projects.refresh()]);
  };
  plugin.registerInterval(window.setInterval(() => void follow().catch(report), FOLLOW_MS));
  plugin.registerDomEvent(window, "focus", () => {
    const isOld = health.latest && Date.now() - health.probedAt > REPROBE_MS;
    (isOld ? health.probe() : follow()).catch(report);
  });
}

async function tellHealth({ health }: Control): Promise<void> {
  new Notice(healthText(await health.probe()));
}
