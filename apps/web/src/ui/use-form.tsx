import type { Problem } from "@tandem/core/common";
import { type ComponentProps, type ReactNode, useState } from "react";
import { Field, Problems, problemsAt, problemsBesides } from "./field.tsx";
import { TextField, type TextSettings } from "./text-field.tsx";

interface Settings extends TextSettings {
  /** Where the API reports its problems, if not under its name. */
  path?: string;
  /** Shown in place of the form's value. */
  value?: string;
}

export interface Form<Values> {
  values: Values;
  setValues(values: Values): void;
  /** Nothing for an empty field. */
  number(name: keyof Values): number | undefined;
  field(name: keyof Values & string, label: string, settings?: Settings): ReactNode;
  /** The files of an upload. */
  files(label: string, help: string, input: ComponentProps<"input">): ReactNode;
  /** The problems of no field that is drawn, so it comes after the last of them. */
  otherProblems(): ReactNode;
}

/** A form's texts, and fields that show each with its problems. */
export function useForm<Values extends Partial<Record<keyof Values, string>>>(
  initial: Values,
  problems: readonly Problem[],
  { beside, follow }: { beside?: boolean; follow?(next: Values, before: Values): Values } = {},
): Form<Values> {
  const [values, set] = useState(initial);
  const setValues = (next: Values): void => set(follow?.(next, values) ?? next);
  const drawn: string[] = [];

  function problemsOf(path: string): Problem[] {
    drawn.push(path);
    return problemsAt(problems, path);
  }

  return {
    values,
    setValues,
    number: (name) => (values[name]?.trim() ? Number(values[name]) : undefined),
    field: (name, label, { path = name, value = values[name] ?? "", ...settings } = {}) => (
      <TextField
        key={path}
        {...{ label, beside }}
        problems={problemsOf(path)}
        value={value}
        onChange={(text) => setValues({ ...values, [name]: text })}
        {...settings}
      />
    ),
    files: (label, help, input) => (
      <Field key="upload" {...{ label, help, beside }} problems={problemsOf("upload")}>
        {/* The browser keeps the chosen files, which another label must not inherit. */}
        {(described) => <input key={label} type="file" {...described} {...input} />}
      </Field>
    ),
    otherProblems: () => <Problems problems={problemsBesides(problems, drawn)} />,
  };
}
