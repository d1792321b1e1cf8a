import type { Problem } from "@tandem/core/common";
import type { ReactNode } from "react";
import { Field, problemsAt } from "#ui/field.tsx";
import { TextInput } from "#ui/text-input.tsx";
import type { Texts } from "./draft.ts";

interface Blank {
  /** Its path in the suite's file. */
  key: string;
  label: string;
  help?: string;
  example?: string;
  multiline?: boolean;
}

export const suiteBlanks: Blank[] = [
  { key: "name", label: "Name", example: "shop" },
  { key: "site", label: "Site" },
  {
    key: "reset",
    label: "Reset URL",
    help: "Optional. Opened before each episode.",
    example: "/test/reset",
  },
  { key: "maxSteps", label: "Step limit", help: "The most actions in an episode.", example: "20" },
  {
    key: "forbidden.controls",
    label: "Forbidden controls",
    help: "A part of their text, one a line.",
    example: "Sign out",
    multiline: true,
  },
  {
    key: "forbidden.urls",
    label: "Forbidden URLs",
    help: "A part of them, one a line.",
    example: "/admin",
    multiline: true,
  },
  {
    key: "parallel",
    label: "Episodes at once",
    help: "Above 1 only if they cannot disturb each other.",
    example: "1",
  },
  {
    key: "values",
    label: "Shared values",
    help: "Optional. As a task's values, for all tasks.",
    multiline: true,
  },
];

export const taskBlanks: Blank[] = [
  { key: "name", label: "Task name", example: "reorder" },
  { key: "start", label: "Start URL", example: "/products" },
  {
    key: "instruction",
    label: "Instruction",
    help: "One wording a line, with {placeholders}.",
    example: "Reorder {quantity} {product}.",
    multiline: true,
  },
  {
    key: "values",
    label: "Values",
    help: "A list, a range or a pattern for each placeholder.",
    example: "product: [Bolts, Chains]\nquantity: {from: 1, to: 99}\ncode: {pattern: '^^-###'}",
    multiline: true,
  },
  {
    key: "check.textVisible",
    label: "Done when this text is visible",
    help: "One text a line.",
    example: "{product}: {quantity} on order",
    multiline: true,
  },
  {
    key: "check.fields",
    label: "And these fields hold",
    help: "Label and value, one a line.",
    example: "Quantity: '{quantity}'",
    multiline: true,
  },
  { key: "check.urlIncludes", label: "And the URL includes", example: "/orders" },
];

interface Properties {
  blanks: readonly Blank[];
  /** Leads each blank's key in a problem's field. */
  prefix?: string;
  texts: Texts;
  problems: readonly Problem[];
  suggestions?: Record<string, readonly string[]>;
  onChange(texts: Texts): void;
}

export function Blanks({
  blanks,
  prefix = "",
  texts,
  problems,
  suggestions,
  onChange,
}: Properties): ReactNode {
  return (
    <div className="grid items-start gap-3 sm:grid-cols-2">
      {blanks.map(({ key, label, help, example, multiline }) => {
        const shared = {
          placeholder: example,
          value: texts[key] ?? "",
          onChange: ({ target }: { target: { value: string } }) =>
            onChange({ ...texts, [key]: target.value }),
        };
        return (
          <Field key={key} label={label} help={help} problems={problemsAt(problems, prefix + key)}>
            {(control) =>
              multiline ? (
                <textarea
                  {...control}
                  {...shared}
                  spellCheck={false}
                  className="input field-sizing-content block h-auto min-h-14 py-1.5"
                />
              ) : (
                <TextInput {...control} {...shared} suggestions={suggestions?.[key] ?? []} />
              )
            }
          </Field>
        );
      })}
    </div>
  );
}
