// Where Preact meets the elements that Obsidian hands us.
import { render, type ComponentChildren } from "preact";

/** Draws `content` in a new element at the end of `parent`. Returns the way to take it out again. */
export function mount(parent: HTMLElement, content: ComponentChildren, cls?: string): () => void {
  const element = parent.createDiv({ cls });
  render(content, element);
  return () => {
    render(null, element);
    element.remove();
  };
}

/** For content that listens to nothing, and so can simply be dropped. */
export function filled<Container extends HTMLElement>(element: Container, content: ComponentChildren): Container {
  render(content, element);
  return element;
}
