import { PluginSettingTab, type Plugin, type Setting, type SettingControl, type SettingDefinitionItem } from "obsidian";
import { settingsSchema, type Settings } from "../../hook-bridge/protocol/schemas/settings";
import type { Control } from "../control";
import { SIDEBAR_ICON } from "../control-center/open-sidebar";
import { deviceSettings } from "../device/computer/settings";
import { errorWords, report, reportUnlessUnreachable } from "../error-words";
import { startingSettings } from "../starting/settings";
import { typedLines } from "../typed-lines";
import { mount } from "../ui/mount";
import { HealthReport } from "./health";
import { launcherSetting } from "./launcher";
import { SETTINGS } from "./settings-strings";
import { TEXT } from "./strings";

/** The settings live in the store, where the hooks read them, and not in the plugin's data.json. */
export class SettingsTab extends PluginSettingTab {
  icon = SIDEBAR_ICON;
  /** The store's settings, or why they cannot be read. */
  private stored: Settings | string | undefined;
  private saving = Promise.resolve();

  constructor(
    plugin: Plugin,
    private readonly control: Control,
  ) {
    super(plugin.app, plugin);
  }

  getSettingDefinitions(): SettingDefinitionItem[] {
    const { stored } = this;
    const disabled = typeof stored !== "object";
    const items = Object.entries(SETTINGS).map(([key, words]) => {
      const control: SettingControl =
        "options" in words
          ? { type: "dropdown", key, disabled, options: words.options }
          : { type: key === "ungated" ? "textarea" : "toggle", key, disabled };
      return { name: words.name, desc: words.desc, control };
    });
    const health = {
      name: TEXT.health,
      aliases: Object.values(TEXT.actions),
      render: (row: Setting) => this.showHealth(row),
    };
    return [
      { type: "group", items: [health, launcherSetting(this.control, () => this.read())] },
      { type: "group", heading: TEXT.gate, items: typeof stored === "string" ? [{ name: stored }] : items },
      deviceSettings(this.control),
      startingSettings(this.control),
    ];
  }

  getControlValue(key: string): unknown {
    const settings: Record<string, unknown> = typeof this.stored === "object" ? this.stored : settingsSchema.parse({});
    const value = settings[key];
    return Array.isArray(value) ? value.join("\n") : value;
  }

  /** Writes take turns, so that the last keystroke is the one that stays. */
  setControlValue(key: string, value: unknown): Promise<void> {
    const change = { [key]: key === "ungated" ? typedLines(String(value)) : value };
    if (typeof this.stored === "object") this.stored = settingsSchema.parse({ ...this.stored, ...change });
    const save = async (): Promise<void> => (await this.control.host()).updateSettings(change);
    return (this.saving = this.saving.then(save).catch(report));
  }

  /** Runs each time that the tab is shown, which is also when the settings are read afresh. */
  private showHealth({ infoEl }: Setting): () => void {
    Promise.all([this.control.health.probe(), this.read()]).catch(reportUnlessUnreachable);
    return mount(infoEl, <HealthReport control={this.control} />, "pace-health");
  }

  private async read(): Promise<void> {
    await this.saving;
    const stored = await (await this.control.host()).readSettings().catch(errorWords);
    if (JSON.stringify(stored) === JSON.stringify(this.stored)) return;
    this.stored = stored;
    this.update();
  }
}
