"use client";

import { type ReactNode, useRef } from "react";
import { apiClient } from "#ui/api-client.ts";
import { CopyButton } from "#ui/copy-button.tsx";
import { Problems } from "#ui/field.tsx";
import { useMutation } from "#ui/use-mutation.ts";

export function CreateLink({ boardKey }: { boardKey: string }): ReactNode {
  const { pending, problems, run } = useMutation();
  return (
    <>
      <button
        type="button"
        className="button self-start"
        disabled={pending}
        onClick={() => run(() => apiClient.shares.create.mutate({ board: boardKey }))}
      >
        Create link
      </button>
      <Problems problems={problems} />
    </>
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
