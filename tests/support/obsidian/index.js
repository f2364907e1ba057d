// A stand-in for Obsidian, bundled and run in a page. It fills the gaps of obsidian-test-mocks with real DOM.
import "./globals.js";
import * as state from "@codemirror/state";
import * as view from "@codemirror/view";
import * as mocks from "obsidian-test-mocks/obsidian";
import Prism from "prismjs";
import "prismjs/components/prism-json.js";
import "prismjs/components/prism-typescript.js";
import * as editor from "./editor.js";
import { Scope } from "./keys.js";
import * as settings from "./settings.js";
import { mirroredApp } from "./vault.js";
import * as widgets from "./widgets.js";
import { ItemView, Workspace } from "./workspace.js";

class Plugin extends mocks.Plugin {
  addStatusBarItem() {
    if (window.obsidian.Platform.isMobile) throw new Error("A phone has no status bar.");
    return this.keep(document.querySelector(".status-bar").createDiv("status-bar-item"));
  }

  addRibbonIcon(icon, title, callback) {
    const element = document.querySelector(".workspace-ribbon").createDiv("clickable-icon");
    widgets.setIcon(element, icon);
    element.setAttribute("aria-label", title);
    element.addEventListener("click", callback);
    return this.keep(element);
  }

  addSettingTab(tab) {
    super.addSettingTab(tab);
    tab.update();
    this.register(() => tab.hide());
  }

  registerView(type, create) {
    super.registerView(type, create);
    this.register(() => this.app.workspace.getLeavesOfType(type).forEach((leaf) => leaf.detach()));
  }

  keep(element) {
    this.register(() => element.remove());
    return element;
  }
}

/** `disk` writes through to the vault's folder. `connect`, if given, stands in for the plugin's own door to Node. */
window.startObsidian = async ({
  main,
  manifest,
  base,
  files,
  language,
  storage = {},
  disk,
  node = {},
  connect,
  phone,
}) => {
  const app = mirroredApp(base, files, disk);
  app.workspace = new Workspace(app, editor.MarkdownView);
  app.loadLocalStorage = (key) => JSON.parse(storage[key] ?? "null");
  app.saveLocalStorage = (key, value) => void (storage[key] = JSON.stringify(value));

  const obsidian = {
    ...mocks,
    ...widgets,
    ...editor,
    ...settings,
    ItemView,
    Plugin,
    Scope,
    getLanguage: () => language,
  };
  obsidian.loadPrism = async () => Prism;
  if (phone) obsidian.Platform = { isMobile: true, isMobileApp: true, isPhone: true };
  const modules = { obsidian, "@codemirror/state": state, "@codemirror/view": view };
  const module = { exports: {} };
  const started = performance.now();
  const script = document.createElement("script");
  script.textContent = `window.pluginModule = function (module, exports, require, process) {${main}\n};`;
  document.head.appendChild(script).remove();
  window.pluginModule(module, module.exports, (name) => modules[name] ?? node.require(name), node.process);
  const plugin = new module.exports.default(app, manifest);
  if (connect) plugin.connect = connect;
  Object.assign(window, { app, plugin, obsidian });

  const evaluated = performance.now();
  plugin.load();
  window.timing = { evaluate: evaluated - started, onload: performance.now() - evaluated };
  window.runCommand = (id) => {
    const { callback, checkCallback } = plugin.commands__.get(id);
    return callback ? callback() : checkCallback(true) && checkCallback(false);
  };
  window.openSettings = () => settings.openSettings(plugin.settingTabs__[0]);
};
