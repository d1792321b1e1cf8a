"use client";

import { type ReactNode, useRef } from "react";
import { apiClient } from "#ui/api-client.ts";
import { CopyButton } from "#ui/copy-button.tsx";
import { MutationButton } from "#ui/mutation-button.tsx";
import { useForm } from "#ui/use-form.tsx";
import { useMutation } from "#ui/use-mutation.ts";

export function CreateLink({ boardKey }: { boardKey: string }): ReactNode {
  const create = (): Promise<unknown> => apiClient.shares.create.mutate({ board: boardKey });
  return (
    <MutationButton className="button self-start" change={create}>
      Create link
    </MutationButton>
  );
}

export function CopyLink({ url }: { url: string }): ReactNode {
  const field = useRef<HTMLInputElement>(null);
  return (
    <>
      <input
        ref={field}
        readOnly
        aria-label="Shared link"
        className="input min-w-48 flex-1 font-mono text-xs"
        value={url}
        onFocus={({ target }) => target.select()}
      />
      <CopyButton text={url} select={() => field.current?.select()} />
    </>
  );
}

export function DescribeLink({ id, description }: { id: string; description: string }): ReactNode {
  const { pending, problems, onSubmit } = useMutation();
  const { values, field, otherProblems } = useForm({ description }, problems);
  return (
    <form
      className="flex w-full flex-col gap-2"
      onSubmit={onSubmit(() => apiClient.shares.describe.mutate({ id, ...values }))}
    >
      {field("description", "Description", {
        rows: 2,
        maxLength: 2000,
        placeholder: "What this board is for. The link's readers see it first.",
      })}
      {otherProblems()}
      {values.description.trim() !== description && (
        <button type="submit" className="button self-start" disabled={pending}>
          Save the description
        </button>
      )}
    </form>
  );
}
