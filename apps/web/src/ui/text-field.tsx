import type { Problem } from "@tandem/core/common";
import clsx from "clsx";
import type { ComponentProps, ReactNode } from "react";
import { Field } from "./field.tsx";
import { type Option, Options } from "./options.tsx";
import { TextInput } from "./text-input.tsx";

type Attribute = "type" | "placeholder" | "required" | "min" | "max" | "step" | "maxLength";

export interface TextSettings
  extends Pick<ComponentProps<"input">, Attribute | "autoComplete" | "className" | "spellCheck"> {
  help?: string;
  suggestions?: readonly string[];
  /** Makes it a choice. */
  options?: readonly Option[];
  /** Makes it a text area. */
  rows?: number;
}

interface Properties extends TextSettings {
  label: string;
  beside?: boolean;
  problems: readonly Problem[];
  value: string;
  onChange(value: string): void;
}

/** A labelled line, text area or choice, with its problems. */
export function TextField(properties: Properties): ReactNode {
  const { label, help, beside, problems, options, rows, suggestions, onChange, ...given } =
    properties;
  const change = ({ target }: { target: { value: string } }): void => onChange(target.value);
  return (
    <Field {...{ label, help, beside, problems }}>
      {(described) => {
        const control = { ...described, ...given, onChange: change };
        if (rows) {
          const look = clsx("input block h-auto py-1.5", given.className);
          return <textarea {...control} rows={rows} className={look} />;
        }
        if (!options) return <TextInput {...control} suggestions={suggestions} />;
        return (
          <select {...control} className="input">
            <Options options={options} />
          </select>
        );
      }}
    </Field>
  );
}
