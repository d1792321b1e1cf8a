import type { ReactNode } from "react";
import { Field } from "./field.tsx";

interface Properties<Value> {
  label: string;
  options: readonly { value: Value; label: string }[];
  value: Value;
  onChange(value: Value): void;
}

/** A labelled choice of one, whose values need not be text. */
export function Choice<Value>({ label, options, value, onChange }: Properties<Value>): ReactNode {
  return (
    <Field label={label} problems={[]}>
      {(control) => (
        <select
          {...control}
          className="input"
          value={options.find((option) => option.value === value)?.label}
          onChange={({ target }) => {
            const chosen = options[target.selectedIndex];
            if (chosen) onChange(chosen.value);
          }}
        >
          {options.map((option) => (
            <option key={option.label}>{option.label}</option>
          ))}
        </select>
      )}
    </Field>
  );
}
