import type { Problem } from "@tandem/core/common";
import { type ReactNode, useState } from "react";
import { Field, problemsAt } from "#ui/field.tsx";
import { TextInput } from "#ui/text-input.tsx";

interface Blank {
  label: string;
  help?: string;
  placeholder?: string;
  type?: "number" | "password";
  /** Makes it a choice, by value and title. */
  options?: Readonly<Record<string, string>>;
  suggestions?: readonly string[];
  /** Makes it a text area. */
  rows?: number;
}

export interface Blanks<Name extends string> {
  values: Record<Name, string>;
  set(changes: Partial<Record<Name, string>>): void;
  /** Nothing for an empty blank. */
  number(name: Name): number | undefined;
  field(name: Name, blank: Blank): ReactNode;
}

/** A form's texts, each named by the path that the API reports its problems under. */
export function useBlanks<Name extends string>(
  initial: Record<Name, string>,
  problems: readonly Problem[],
  /** What else follows from a change. */
  follow?: (next: Record<Name, string>, before: Record<Name, string>) => Record<Name, string>,
): Blanks<Name> {
  const [values, setValues] = useState(initial);
  const change = (next: Record<Name, string>): void => setValues(follow?.(next, values) ?? next);
  return {
    values,
    set: (changes) => change({ ...values, ...changes }),
    number: (name) => (values[name].trim() === "" ? undefined : Number(values[name])),
    field: (name, { label, help, options, rows, suggestions = [], ...input }) => (
      <Field label={label} help={help} problems={problemsAt(problems, name)}>
        {(described) => {
          const control = {
            ...described,
            value: values[name],
            onChange: ({ target }: { target: { value: string } }) =>
              change({ ...values, [name]: target.value }),
          };
          if (rows) {
            return (
              <textarea
                {...control}
                rows={rows}
                spellCheck={false}
                className="input h-auto py-1.5 font-mono text-xs"
              />
            );
          }
          if (!options)
            return <TextInput {...control} {...input} step="any" suggestions={suggestions} />;
          return (
            <select {...control} className="input">
              {Object.entries(options).map(([value, title]) => (
                <option key={value} value={value}>
                  {title}
                </option>
              ))}
            </select>
          );
        }}
      </Field>
    ),
  };
}
