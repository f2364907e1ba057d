import { Component, Events } from "obsidian-test-mocks/obsidian";
import { followKeys } from "./keys.js";
import { setIcon } from "./widgets.js";

export class ItemView extends Component {
  navigation = false;
  scope = null;

  constructor(leaf) {
    super();
    Object.assign(this, { leaf, app: leaf.app, containerEl: leaf.element.createDiv("workspace-leaf-content") });
    this.contentEl = this.containerEl.createDiv("view-content");
  }

  getIcon() {
    return "file";
  }

  getState() {
    return {};
  }

  setEphemeralState() {}
  async setState() {}
  async onOpen() {}
  async onClose() {}
}

class Leaf {
  view = undefined;

  constructor(workspace, side) {
    Object.assign(this, { workspace, side, app: workspace.app });
    this.tab = side.querySelector(".workspace-tab-header-container").createDiv("workspace-tab-header");
    this.element = side.createDiv("workspace-leaf");
    workspace.leaves.push(this);
  }

  async setViewState({ type, state = {}, active }) {
    if (this.view?.getViewType() !== type) {
      await this.closeView();
      const { MarkdownView } = this.workspace;
      this.view = type === "markdown" ? new MarkdownView(this) : window.plugin.views__.get(type)(this);
      this.view.containerEl.dataset.type = type;
      this.view.load();
      await this.view.onOpen();
    }
    await this.view.setState(state, {});
    this.tab.empty();
    setIcon(this.tab.createSpan(), this.view.getIcon());
    this.tab.createSpan({ cls: "workspace-tab-title", text: this.view.getDisplayText() });
    if (active) this.workspace.setActiveLeaf(this);
  }

  setEphemeralState(state) {
    this.view.setEphemeralState?.(state);
  }

  getViewState() {
    return { type: this.view.getViewType(), state: this.view.getState() };
  }

  async openFile(file, { state } = {}) {
    await this.setViewState({ type: "markdown", state: { ...state, file: file.path }, active: true });
    this.workspace.trigger("file-open", file);
  }

  async loadIfDeferred() {}

  async closeView() {
    const { view } = this;
    this.view = undefined;
    view?.unload();
    view?.containerEl.remove();
    await view?.onClose();
  }

  detach() {
    void this.closeView();
    this.tab.remove();
    this.element.remove();
    this.workspace.leaves.remove(this);
  }
}

export class Workspace extends Events {
  leaves = [];
  activeLeaf = null;
  layoutReady = true;

  constructor(app, MarkdownView) {
    super();
    const frame = document.body.createDiv("workspace");
    frame.createDiv("workspace-ribbon");
    const [main, right] = ["mod-root", "mod-right-split"].map((side) => frame.createDiv(`workspace-split ${side}`));
    for (const side of [main, right]) side.createDiv("workspace-tab-header-container");
    document.body.createDiv("status-bar");
    document.body.createDiv("notice-container");
    Object.assign(this, { app, MarkdownView, main, right });
    followKeys(this);
  }

  onLayoutReady(callback) {
    callback();
  }

  getLeavesOfType(type) {
    return this.leaves.filter(({ view }) => view?.getViewType() === type);
  }

  getLeaf(fresh) {
    return (!fresh && this.getLeavesOfType("markdown").at(-1)) || new Leaf(this, this.main);
  }

  async ensureSideLeaf(type) {
    const leaf = this.getLeavesOfType(type)[0] ?? new Leaf(this, this.right);
    await leaf.setViewState({ type, active: true });
    return leaf;
  }

  async revealLeaf(leaf) {
    this.setActiveLeaf(leaf);
  }

  setActiveLeaf(leaf) {
    this.activeLeaf = leaf;
    for (const other of this.leaves.filter(({ side }) => side === leaf.side)) {
      other.element.hidden = other !== leaf;
      other.tab.toggleClass("is-active", other === leaf);
    }
    this.trigger("active-leaf-change", leaf);
  }

  getActiveViewOfType(type) {
    return this.activeLeaf?.view instanceof type ? this.activeLeaf.view : null;
  }

  getActiveFile() {
    return (this.getActiveViewOfType(this.MarkdownView) ?? this.getLeavesOfType("markdown").at(-1)?.view)?.file ?? null;
  }

  async openLinkText(link, source, fresh) {
    await this.getLeaf(fresh).openFile(this.app.metadataCache.getFirstLinkpathDest(link.split("#")[0], source));
  }

  requestSaveLayout() {}
  updateOptions() {}
}
