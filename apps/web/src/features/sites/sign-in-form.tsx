"use client";

import { InputError } from "@tandem/core/common";
import Link from "next/link";
import type { ReactNode } from "react";
import { teachAddress } from "#features/guides/ways.ts";
import { nameOrId } from "#ui/address.ts";
import { apiClient } from "#ui/api-client.ts";
import { Field } from "#ui/field.tsx";
import { RowButton } from "#ui/row-button.tsx";
import { useMutation } from "#ui/use-mutation.ts";
import type { SiteView } from "./view.ts";

export function SignInForm({ site: { id, name, signedInAt } }: { site: SiteView }): ReactNode {
  const mutation = useMutation();

  async function store(file: File): Promise<unknown> {
    const state = await new Response(file).json().catch(() => {
      throw InputError.at("state", `${file.name} is not JSON.`);
    });
    return apiClient.sites.signIn.mutate({ id, state });
  }

  return (
    <>
      <Link href={teachAddress(nameOrId({ id, name }))} className="button self-start">
        Sign in in the lab's browser
      </Link>
      <Field label="Or upload Playwright's storage state" problems={mutation.problems}>
        {(control) => (
          <input
            {...control}
            type="file"
            accept=".json"
            disabled={mutation.pending}
            onChange={({ target }) => {
              const [file] = target.files ?? [];
              target.value = "";
              if (file) mutation.run(() => store(file));
            }}
          />
        )}
      </Field>
      {signedInAt && (
        <div>
          <RowButton
            label="Forget the sign-in"
            subject={name}
            question={`Forget the sign-in of “${name}”? What runs on the site stops at once.`}
            mutation={mutation}
            change={() => apiClient.sites.signOut.mutate({ id })}
          />
        </div>
      )}
    </>
  );
}
