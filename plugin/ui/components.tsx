// The small pieces that every screen is built from.
import { setIcon } from "obsidian";
import type { ComponentChildren, TargetedMouseEvent, VNode } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { report } from "../error-words";
import { inlineMarkdown, markdown } from "./markdown";
import { visible } from "./visible-text";

export type Tone = "info" | "success" | "warning" | "error";
const TONE_ICONS = { info: "info", success: "circle-check", warning: "triangle-alert", error: "circle-alert" };

export function Markdown({ text }: { text: string }): VNode {
  return <div class="pace-markdown">{useMemo(() => markdown(text), [text])}</div>;
}

export function Inline({ text, class: className }: { text: string; class?: string }): VNode {
  return <span class={className}>{useMemo(() => inlineMarkdown(text), [text])}</span>;
}

export function Visible({ text }: { text: string }): VNode {
  return <>{visible(text)}</>;
}

export function Code({ text, class: className }: { text: string; class?: string }): VNode {
  return <code class={className}>{visible(text)}</code>;
}

/** Without a label it is decoration, which a screen reader passes over. */
export function Icon({ name, label, tone }: { name: string; label?: string; tone?: Tone }): VNode {
  const element = useRef<HTMLSpanElement>(null);
  useLayoutEffect(() => void (element.current && setIcon(element.current, name)), [name]);
  const meaning = label === undefined ? { "aria-hidden": true } : ({ role: "img", "aria-label": label } as const);
  return <span ref={element} class="pace-icon" data-tone={tone} {...meaning} />;
}

type Click = TargetedMouseEvent<HTMLButtonElement>;

interface ButtonProps {
  onClick: (event: Click) => unknown;
  onPointerDown?: (event: PointerEvent) => void;
  disabled?: boolean;
  children?: ComponentChildren;
  class?: string;
  "aria-label"?: string;
  "aria-pressed"?: boolean;
  "aria-expanded"?: boolean;
  "data-key"?: string;
  "data-reason"?: string;
  "data-state"?: string;
  /** It takes no click, but unlike a disabled button it keeps the keyboard's place. */
  off?: boolean;
}

/** A click that is still being carried out is not taken twice, and its failure is shown as a notice. */
export function Button({ onClick, off, ...attributes }: ButtonProps): VNode {
  const busy = useRef(false);
  const click = async (event: Click): Promise<void> => {
    if (off || busy.current) return;
    busy.current = true;
    try {
      await onClick(event);
    } catch (error) {
      report(error);
    }
    busy.current = false;
  };
  return (
    <button type="button" aria-disabled={off || undefined} onClick={(event) => void click(event)} {...attributes} />
  );
}

export function IconButton({ icon, label, ...rest }: ButtonProps & { icon: string; label: string }): VNode {
  return (
    <Button class="clickable-icon" aria-label={label} {...rest}>
      <Icon name={icon} />
    </Button>
  );
}

export function Banner({ tone, text, children }: { tone: Tone; text: string; children?: ComponentChildren }): VNode {
  return (
    <div class="pace-banner" data-tone={tone}>
      <Icon name={TONE_ICONS[tone]} />
      <div class="pace-banner-body">
        <div>
          <Visible text={text} />
        </div>
        {children}
      </div>
    </div>
  );
}

export function Badge({ tone, text }: { tone?: Tone; text: string }): VNode {
  return (
    <span class="pace-badge" data-tone={tone}>
      {text}
    </span>
  );
}

export function Section({ heading, children }: { heading: string; children?: ComponentChildren }): VNode {
  return (
    <section>
      <h2>{heading}</h2>
      {children}
    </section>
  );
}

export function CodeList(props: { lines: string[]; otherwise: string; class?: string }): VNode {
  if (props.lines.length === 0) return <div class="pace-muted">{props.otherwise}</div>;
  return (
    <ul class={`pace-code-list ${props.class ?? ""}`}>
      {props.lines.map((line) => (
        <li>
          <Code text={line} />
        </li>
      ))}
    </ul>
  );
}

/** Names a field for a screen reader alone. Obsidian would show an `aria-label` as a tooltip over the field. */
export function Labelled({ label, children }: { label: string; children: ComponentChildren }): VNode {
  return (
    <label class="pace-labelled">
      <span>{label}</span>
      {children}
    </label>
  );
}

export function SearchField(props: { label: string; hint: string; onType: (query: string) => void }): VNode {
  return (
    <Labelled label={props.label}>
      <input
        type="search"
        placeholder={props.hint}
        onInput={({ currentTarget }) => props.onType(currentTarget.value)}
      />
    </Labelled>
  );
}
