// Obsidian's habits with the keyboard.

export class Scope {
  bindings = [];

  register(modifiers, key, handler) {
    this.bindings.push({ mod: modifiers.includes("Mod"), key, handler });
  }
}

export function followKeys(workspace) {
  const view = () => (document.querySelector(".modal") ? undefined : workspace.activeLeaf?.view);
  // The keymap has a key before any element does. Mod+Enter is one of the app's own, unless the view binds it.
  const take = (event) => {
    if (!view()) return;
    const mod = event.ctrlKey || event.metaKey;
    const binding = view().scope?.bindings.find((each) => each.key === event.key && each.mod === mod);
    if (binding ? binding.handler(event) !== false : !(mod && event.key === "Enter")) return;
    event.preventDefault();
    event.stopPropagation();
  };
  window.addEventListener("keydown", take, { capture: true });
  window.addEventListener("keydown", ({ key, defaultPrevented, target }) => {
    if (key !== "Escape" || defaultPrevented || view()?.navigation !== false || !target.isConnected) return;
    const note = workspace.getLeavesOfType("markdown").at(-1);
    document.activeElement.blur();
    if (note) workspace.setActiveLeaf(note);
  });
}
