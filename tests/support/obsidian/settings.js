import { Modal } from "./widgets.js";

export class Setting {
  constructor(parent) {
    this.settingEl = parent.createDiv("setting-item");
    this.infoEl = this.settingEl.createDiv("setting-item-info");
    this.nameEl = this.infoEl.createDiv("setting-item-name");
    this.descEl = this.infoEl.createDiv("setting-item-description");
    this.controlEl = this.settingEl.createDiv("setting-item-control");
  }

  setName(name) {
    this.nameEl.replaceChildren(name);
    return this;
  }

  setDesc(text) {
    this.descEl.replaceChildren(text);
    return this;
  }
}

/** Draws declarative definitions, as Obsidian does from 1.13. */
export class PluginSettingTab {
  containerEl = window.createDiv("vertical-tab-content");
  #cleanups = [];

  constructor(app) {
    this.app = app;
  }

  update() {
    this.settingItems = this.getSettingDefinitions();
    if (!this.containerEl.isConnected) return;
    this.hide();
    for (const item of this.settingItems) this.#draw(this.containerEl, item);
  }

  hide() {
    for (const cleanup of this.#cleanups.splice(0)) cleanup?.();
    this.containerEl.empty();
  }

  #draw(parent, { type, heading, items, name, desc = "", control, render, visible = true }) {
    if (!(typeof visible === "function" ? visible() : visible)) return;
    if (type === "group") {
      const group = parent.createDiv("setting-group");
      if (heading) new Setting(group).setName(heading).settingEl.addClass("setting-item-heading");
      const list = group.createDiv("setting-items");
      return items.forEach((item) => this.#draw(list, item));
    }
    const setting = new Setting(parent).setName(name).setDesc(desc);
    if (render) this.#cleanups.push(render(setting));
    if (control) this.#drawControl(setting.controlEl, name, control);
  }

  #drawControl(parent, name, { type, key, options = {}, rows = 3, placeholder = "" }) {
    const input = {
      toggle: () => parent.createEl("label", "checkbox-container").createEl("input", { type: "checkbox" }),
      dropdown: () => parent.createEl("select", "dropdown"),
      textarea: () => parent.createEl("textarea", { attr: { rows, placeholder } }),
    }[type]();
    for (const [value, text] of Object.entries(options)) input.createEl("option", { text, attr: { value } });
    const property = type === "toggle" ? "checked" : "value";
    input[property] = this.getControlValue(key);
    input.setAttribute("aria-label", name);
    input.addEventListener("input", () => this.setControlValue(key, input[property]));
  }
}

export function openSettings(tab) {
  const modal = new Modal(tab.app);
  modal.modalEl.addClass("mod-settings");
  modal.contentEl.append(tab.containerEl);
  modal.onClose = () => tab.hide();
  modal.open();
  tab.update();
}
