import type { JSX } from "preact";
import { useId } from "preact/hooks";

interface Props<Value extends string> {
  label: string;
  value: Value;
  /** Pairs of a value and the label that is shown for it. */
  options: readonly (readonly [Value, string])[];
  onChange: (value: Value) => void;
}

export function Field<Value extends string>({
  label,
  value,
  options,
  onChange,
}: Props<Value>): JSX.Element {
  const id = useId();
  return (
    <div class="field">
      <label class="faint" for={id}>
        {label}
      </label>
      <select
        id={id}
        value={value}
        onChange={(event) => onChange(event.currentTarget.value as Value)}
      >
        {options.map(([value, name]) => (
          <option key={value} value={value}>
            {name}
          </option>
        ))}
      </select>
    </div>
  );
}

export const COLOURS = [
  ["black", "Black"],
  ["white", "White"],
] as const;
