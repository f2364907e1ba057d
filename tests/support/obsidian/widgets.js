import { createElement, icons } from "lucide";

export function setIcon(parent, name) {
  const shape = icons[name.replace(/^lucide-/, "").replace(/(?:^|-)(.)/g, (_, letter) => letter.toUpperCase())];
  if (!shape) throw new Error(`There is no icon "${name}".`);
  parent.replaceChildren(createElement(shape, { class: `svg-icon lucide-${name}` }));
}

export class Notice {
  constructor(message) {
    this.containerEl = document.querySelector(".notice-container").createDiv("notice");
    this.messageEl = this.containerEl.createDiv("notice-message");
    this.messageEl.append(message);
    this.containerEl.addEventListener("click", () => this.hide());
  }

  hide() {
    this.containerEl.remove();
  }
}

export class Modal {
  constructor(app) {
    this.app = app;
    this.containerEl = window.createDiv("modal-container");
    this.containerEl.createDiv("modal-bg").addEventListener("click", () => this.close());
    this.containerEl.addEventListener("keydown", ({ key }) => key === "Escape" && this.close());
    this.modalEl = this.containerEl.createDiv("modal");
    setIcon(this.modalEl.createDiv("modal-close-button"), "x");
    this.titleEl = this.modalEl.createDiv("modal-title");
    this.contentEl = this.modalEl.createDiv("modal-content");
  }

  setTitle(title) {
    this.titleEl.setText(title);
    return this;
  }

  open() {
    document.body.append(this.containerEl);
    this.onOpen();
  }

  close() {
    this.containerEl.remove();
    this.onClose();
  }

  onOpen() {}
  onClose() {}
}

export class FuzzySuggestModal extends Modal {
  setPlaceholder(text) {
    this.setTitle(text);
  }

  onOpen() {
    for (const item of this.getItems()) {
      this.contentEl.createDiv({ cls: "suggestion-item", text: this.getItemText(item) }).onclick = (event) => {
        this.close();
        this.onChooseItem(item, event);
      };
    }
  }
}

export class Menu {
  element = window.createDiv("menu");

  addItem(build) {
    const row = this.element.createDiv("menu-item");
    const [icon, title] = [row.createDiv("menu-item-icon"), row.createDiv("menu-item-title")];
    const item = {
      setTitle: (text) => (title.setText(text), item),
      setIcon: (name) => (setIcon(icon, name), item),
      onClick: (callback) => (row.addEventListener("click", callback), item),
    };
    row.addEventListener("click", () => this.element.remove());
    build(item);
    return this;
  }

  addSeparator() {
    this.element.createDiv("menu-separator");
    return this;
  }

  showAtPosition({ x, y }) {
    document.body.append(this.element);
    const left = Math.min(x, window.innerWidth - this.element.offsetWidth - 8);
    Object.assign(this.element.style, { left: `${left}px`, top: `${y}px` });
  }
}

/** Every aria-label is a tooltip, whatever its element. */
document.addEventListener("pointerover", ({ target }) => {
  document.querySelector(".tooltip")?.remove();
  const text = target.closest?.("[aria-label]")?.getAttribute("aria-label");
  if (text) document.body.createDiv({ cls: "tooltip", attr: { hidden: "", "data-text": text } });
});
