import type { VNode } from "preact";

interface Props {
  name: string;
  desc?: string;
  checked: boolean;
  disabled?: boolean;
  onChange: (checked: boolean) => unknown;
}

export function Checkbox({ name, desc, onChange, ...state }: Props): VNode {
  return (
    <label class="pace-choice">
      <input type="checkbox" {...state} onChange={({ currentTarget }) => onChange(currentTarget.checked)} />
      <div>
        {name}
        {desc && <div class="setting-item-description">{desc}</div>}
      </div>
    </label>
  );
}
