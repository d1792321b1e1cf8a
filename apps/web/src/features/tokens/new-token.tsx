"use client";

import type { TokenScope } from "@tandem/db";
import { type ReactNode, useState } from "react";
import { apiClient } from "#ui/api-client.ts";
import { Choice } from "#ui/choice.tsx";
import { ShownOnce } from "#ui/shown-once.tsx";
import { useForm } from "#ui/use-form.tsx";
import { useMutation } from "#ui/use-mutation.ts";

const DAY_MS = 24 * 60 * 60 * 1000;

const scopes = [
  { value: "read", label: "read: only reads" },
  { value: "write", label: "write: also launches and submits" },
  { value: "full", label: "full: all that you may do" },
] as const;

const lifetimes = [
  ...[7, 30, 90, 365].map((days) => ({ value: days, label: `In ${days} days` })),
  { value: null, label: "Never" },
];

export function NewToken({ origin, mayWrite }: { origin: string; mayWrite: boolean }): ReactNode {
  const [days, setDays] = useState<number | null>(90);
  const [secret, setSecret] = useState<string>();
  const { pending, problems, onSubmit } = useMutation();
  const usual: TokenScope = mayWrite ? "write" : "read";
  const form = useForm<{ name: string; scope: TokenScope }>({ name: "", scope: usual }, problems);

  const create = onSubmit(async () => {
    const expiresAt = days === null ? null : new Date(Date.now() + days * DAY_MS).toISOString();
    setSecret((await apiClient.tokens.create.mutate({ ...form.values, expiresAt })).secret);
    form.setValues({ ...form.values, name: "" });
  });

  return (
    <>
      <form onSubmit={create} className="flex flex-wrap items-start gap-3">
        {form.field("name", "Name of a new token", {
          required: true,
          className: "w-64",
          placeholder: "What will use it",
        })}
        {form.field("scope", "Scope", {
          options: scopes.filter(({ value }) => mayWrite || value !== "write"),
        })}
        <Choice label="Expires" options={lifetimes} value={days} onChange={setDays} />
        <button type="submit" disabled={pending} className="button button-primary mt-[1.4rem]">
          Create token
        </button>
      </form>
      {form.otherProblems()}
      {secret && (
        <ShownOnce text={`export TANDEM_URL=${origin}\nexport TANDEM_TOKEN=${secret}`}>
          Copy it now: it cannot be shown again.
        </ShownOnce>
      )}
    </>
  );
}
