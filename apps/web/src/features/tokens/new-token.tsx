"use client";

import type { TokenScope } from "@tandem/db";
import { type ReactNode, type SyntheticEvent, useState } from "react";
import { apiClient } from "#ui/api-client.ts";
import { Choice } from "#ui/choice.tsx";
import { Field } from "#ui/field.tsx";
import { ShownOnce } from "#ui/shown-once.tsx";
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
  const [name, setName] = useState("");
  const [scope, setScope] = useState<TokenScope>(mayWrite ? "write" : "read");
  const [days, setDays] = useState<number | null>(90);
  const [secret, setSecret] = useState<string>();
  const { pending, problems, run } = useMutation();

  function create(event: SyntheticEvent): void {
    event.preventDefault();
    const expiresAt = days === null ? null : new Date(Date.now() + days * DAY_MS).toISOString();
    run(async () => {
      setSecret((await apiClient.tokens.create.mutate({ name, scope, expiresAt })).secret);
      setName("");
    });
  }

  return (
    <>
      <form onSubmit={create} className="flex flex-wrap items-start gap-3">
        <Field label="Name of a new token" problems={problems}>
          {(control) => (
            <input
              {...control}
              required
              className="input w-64"
              placeholder="What will use it"
              value={name}
              onChange={({ target }) => setName(target.value)}
            />
          )}
        </Field>
        <Choice
          label="Scope"
          options={scopes.filter(({ value }) => mayWrite || value !== "write")}
          value={scope}
          onChange={setScope}
        />
        <Choice label="Expires" options={lifetimes} value={days} onChange={setDays} />
        <button type="submit" disabled={pending} className="button button-primary mt-[1.4rem]">
          Create token
        </button>
      </form>
      {secret && (
        <ShownOnce text={`export TANDEM_URL=${origin}\nexport TANDEM_TOKEN=${secret}`}>
          Copy it now: it cannot be shown again.
        </ShownOnce>
      )}
    </>
  );
}
