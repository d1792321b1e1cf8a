"use client";

import { type ReactNode, useRef } from "react";
import { apiClient } from "#ui/api-client.ts";
import { CopyButton } from "#ui/copy-button.tsx";
import { MutationButton } from "#ui/mutation-button.tsx";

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
