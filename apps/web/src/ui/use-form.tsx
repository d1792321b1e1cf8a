import type { Problem } from "@tandem/core/common";
import clsx from "clsx";
import { type ComponentProps, type ReactNode, useState } from "react";
import { type ControlProperties, Field, Problems, problemsAt, problemsBesides } from "./field.tsx";
import { type Option, Options } from "./options.tsx";
import { TextInput } from "./text-input.tsx";

type Attribute = "type" | "placeholder" | "required" | "min" | "max" | "step" | "maxLength";

interface Settings
  extends Pick<ComponentProps<"input">, Attribute | "autoComplete" | "className" | "spellCheck"> {
  help?: string;
  /** Where the API reports its problems, if not under its name. */
  path?: string;
  /** Shown in place of the form's value. */
  value?: string;
  suggestions?: readonly string[];
  /** Makes it a choice. */
  options?: readonly Option[];
  /** Makes it a text area. */
  rows?: number;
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

  function draw(
    path: string,
    texts: { label: string; help?: string },
    control: (described: ControlProperties) => ReactNode,
  ): ReactNode {
    drawn.push(path);
    return (
      <Field key={path} {...texts} beside={beside} problems={problemsAt(problems, path)}>
        {control}
      </Field>
    );
  }

  return {
    values,
    setValues,
    number: (name) => (values[name]?.trim() ? Number(values[name]) : undefined),
    field: (name, label, { help, path, options, rows, suggestions, ...given } = {}) =>
      draw(path ?? name, { label, help }, (described) => {
        const onChange = ({ target }: { target: { value: string } }): void =>
          setValues({ ...values, [name]: target.value });
        const control = { ...described, value: values[name] ?? "", onChange, ...given };
        if (rows)
          return (
            <textarea
              {...control}
              rows={rows}
              className={clsx("input block h-auto py-1.5", given.className)}
            />
          );
        if (!options) return <TextInput {...control} suggestions={suggestions} />;
        return (
          <select {...control} className="input">
            <Options options={options} />
          </select>
        );
      }),
    files: (label, help, input) =>
      // The browser keeps the chosen files, which another label must not inherit.
      draw("upload", { label, help }, (described) => (
        <input key={label} type="file" {...described} {...input} />
      )),
    otherProblems: () => <Problems problems={problemsBesides(problems, drawn)} />,
  };
}
