"use client";

import { type ReactNode, useActionState } from "react";
import { Field, Problems, problemsAt } from "#ui/field.tsx";
import type { Refusal } from "./actions.ts";

interface Properties {
  action(last: Refusal, form: FormData): Promise<Refusal>;
  fields: readonly {
    name: string;
    label: string;
    type: string;
    autoComplete: string;
    help?: string;
  }[];
  submit: string;
}

export function AccountForm({ action, fields, submit }: Properties): ReactNode {
  const [{ problems, kept }, send, pending] = useActionState(action, { problems: [], kept: {} });
  const general = problems.filter(({ field }) => !fields.some(({ name }) => name === field));
  return (
    <form action={send} className="flex flex-col gap-4">
      {fields.map(({ label, help, ...input }) => (
        <Field
          key={input.name}
          label={label}
          help={help}
          problems={problemsAt(problems, input.name)}
        >
          {(control) => (
            <input
              {...control}
              {...input}
              required
              defaultValue={kept[input.name]}
              className="input"
            />
          )}
        </Field>
      ))}
      <Problems problems={general} />
      <button type="submit" disabled={pending} className="button button-primary">
        {submit}
      </button>
    </form>
  );
}
