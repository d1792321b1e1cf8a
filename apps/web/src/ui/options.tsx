import type { ReactNode } from "react";

/** A plain text is its own label. */
export type Option = string | { value: string; label: string };

export function Options({ options }: { options: readonly Option[] }): ReactNode {
  return options.map((option) => {
    const { value, label } = typeof option === "string" ? { value: option, label: option } : option;
    return (
      <option key={value} value={value}>
        {label}
      </option>
    );
  });
}
