import type { ComponentChildren, VNode } from "preact";
import { useState } from "preact/hooks";

interface Props {
  class: string;
  tone?: string;
  /** How it starts. */
  open?: boolean;
  summary: ComponentChildren;
  children: ComponentChildren;
}

/** What is in it is drawn, and so read from the disk, only while it is open. */
export function Fold({ tone, summary, children, ...props }: Props): VNode {
  const [open, setOpen] = useState(props.open ?? false);
  return (
    <details class={props.class} data-tone={tone} open={open} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>{summary}</summary>
      {open && children}
    </details>
  );
}
