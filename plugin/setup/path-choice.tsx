import type { VNode } from "preact";
import { Button, Icon, Labelled } from "../ui/components";

interface Props {
  words: { other?: string; label: string; hint: string; use: string };
  /** Without it, the field is not folded away. */
  found: { symbol: string; name: string; path: string } | undefined;
  typed: string;
  onType: (typed: string) => void;
  use: () => Promise<void>;
}

/** A path that the set-up has found, and a field for the person to name another. */
export function PathChoice({ words, found, typed, onType, use }: Props): VNode {
  const field = (
    <>
      <div class="pace-path">
        <Labelled label={words.label}>
          <input
            type="text"
            placeholder={words.label}
            value={typed}
            onInput={({ currentTarget }) => onType(currentTarget.value)}
            onKeyDown={({ key, isComposing }) => void (key === "Enter" && !isComposing && use())}
          />
        </Labelled>
        <Button onClick={use}>{words.use}</Button>
      </div>
      <div class="setting-item-description">{words.hint}</div>
    </>
  );
  if (!found) return field;
  return (
    <>
      <div class="pace-path">
        <Icon name={found.symbol} />
        <span>{found.name}</span>
        <code>{found.path}</code>
      </div>
      <details class="pace-other-path">
        <summary>{words.other}</summary>
        {field}
      </details>
    </>
  );
}
