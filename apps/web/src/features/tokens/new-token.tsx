"use client";

import { type ReactNode, type SyntheticEvent, useState } from "react";
import { apiClient } from "#ui/api-client.ts";
import { Field } from "#ui/field.tsx";
import { useMutation } from "#ui/use-mutation.ts";

export function NewToken({ publicUrl }: { publicUrl?: string }): ReactNode {
  const [name, setName] = useState("");
  const [secret, setSecret] = useState<string>();
  const { pending, problems, run } = useMutation();

  function create(event: SyntheticEvent): void {
    event.preventDefault();
    run(async () => {
      setSecret((await apiClient.tokens.create.mutate({ name })).secret);
      setName("");
    });
  }

  return (
    <>
      <form onSubmit={create} className="max-w-md">
        <Field label="Name of a new token" problems={problems}>
          {(control) => (
            <div className="flex gap-2">
              <input
                {...control}
                required
                className="input"
                placeholder="What will use it"
                value={name}
                onChange={({ target }) => setName(target.value)}
              />
              <button type="submit" disabled={pending} className="button button-primary">
                Create token
              </button>
            </div>
          )}
        </Field>
      </form>
      {secret && (
        <div role="status" className="card flex flex-col gap-2 border-accent bg-accent/5 p-3">
          <p className="font-medium">Copy it now: it cannot be shown again.</p>
          <pre className="code select-all bg-page">
            {`export TANDEM_URL=${new URL(publicUrl ?? location.href).origin}\nexport TANDEM_TOKEN=${secret}`}
          </pre>
        </div>
      )}
    </>
  );
}
