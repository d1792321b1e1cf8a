import type { Problem } from "@tandem/core/common";
import type { ReactNode } from "react";
import { Field } from "#ui/field.tsx";

interface Properties {
  label: string;
  help: string;
  placeholder: string;
  rows?: number;
  problems: readonly Problem[];
  value: string;
  onChange(value: string): void;
}

/** A list, with one item a line. */
export function LinesField({ label, help, problems, onChange, ...box }: Properties): ReactNode {
  return (
    <Field label={label} help={help} problems={problems}>
      {(control) => (
        <textarea
          {...control}
          rows={2}
          {...box}
          spellCheck={false}
          className="input block h-auto py-1.5"
          onChange={({ target }) => onChange(target.value)}
        />
      )}
    </Field>
  );
}
