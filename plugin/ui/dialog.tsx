import { Modal } from "obsidian";
import type { ComponentChildren, VNode } from "preact";
import type { Control } from "../control";
import { Banner } from "./components";
import { mount } from "./mount";

/** A dialog does not outlive the plugin. */
export function openModal(control: Control, modal: Modal): void {
  control.register(() => modal.containerEl.isConnected && modal.close());
  modal.open();
}

export function openDialog(
  control: Control,
  title: string,
  content: (close: () => void) => ComponentChildren,
  cls?: string,
): void {
  const modal = new Modal(control.app).setTitle(title);
  modal.modalEl.addClasses(cls ? ["pace-modal", cls] : ["pace-modal"]);
  openModal(control, modal);
  const unmount = mount(
    modal.contentEl,
    content(() => modal.close()),
    "pace-dialog",
  );
  modal.onClose = unmount;
}

interface Props {
  children: ComponentChildren;
  failure?: string;
  buttons?: ComponentChildren;
}

/** Only the children scroll, so a failure and the buttons are always in sight. */
export function Dialog({ children, failure, buttons }: Props): VNode {
  return (
    <>
      <div class="pace-dialog-body">{children}</div>
      <div role="alert">{failure !== undefined && <Banner tone="error" text={failure} />}</div>
      {buttons && <div class="modal-button-container">{buttons}</div>}
    </>
  );
}
