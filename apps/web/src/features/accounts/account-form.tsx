"use client";

import type { Problem } from "@tandem/core/common";
import clsx from "clsx";
import { type ReactNode, type SyntheticEvent, useEffect, useState } from "react";
import type { ErrorBody } from "#server/api/errors.ts";
import type { AccountFormName } from "#server/auth/handler.ts";
import { Field, Problems, problemsAt, problemsBesides } from "#ui/field.tsx";

export interface AccountField {
  name: string;
  label: string;
  type: string;
  autoComplete: string;
  help?: string;
}

interface Properties {
  name: AccountFormName;
  fields?: readonly AccountField[];
  /** Sent along with the fields. */
  given?: Record<string, string | undefined>;
  submit: string;
}

/** Leaves for the address that the lab answers, or gives its reasons for refusing. */
async function send(name: AccountFormName, values: object): Promise<Problem[]> {
  try {
    const request = { method: "POST", body: JSON.stringify(values) };
    const answer: { address: string } | ErrorBody = await (
      await fetch(`/api/auth/${name}`, request)
    ).json();
    if ("address" in answer) {
      location.assign(answer.address);
      return [];
    }
    return answer.problems.length > 0 ? answer.problems : [{ field: "", message: answer.message }];
  } catch {
    return [{ field: "", message: "The lab did not answer. Is it still running?" }];
  }
}

export function AccountForm({ name, fields = [], given, submit }: Properties): ReactNode {
  const [problems, setProblems] = useState<Problem[]>([]);
  // Until this script runs, the browser would send the password in the address.
  const [ready, setReady] = useState(false);
  useEffect(() => setReady(true), []);

  async function onSubmit(event: SyntheticEvent<HTMLFormElement>): Promise<void> {
    event.preventDefault();
    const values = Object.fromEntries(new FormData(event.currentTarget));
    setReady(false);
    setProblems(await send(name, { ...given, ...values }));
    setReady(true);
  }

  const names = fields.map((field) => field.name);
  return (
    <form onSubmit={onSubmit} className="flex flex-col gap-4">
      {fields.map(({ label, help, ...input }) => (
        <Field
          key={input.name}
          label={label}
          help={help}
          problems={problemsAt(problems, input.name)}
        >
          {(control) => <input {...control} {...input} required className="input" />}
        </Field>
      ))}
      <Problems problems={problemsBesides(problems, names)} />
      <button
        type="submit"
        disabled={!ready}
        className={clsx("button", fields.length > 0 && "button-primary")}
      >
        {submit}
      </button>
    </form>
  );
}
