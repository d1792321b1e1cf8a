"use client";

import { type ReactNode, useRef, useState } from "react";
import { apiClient } from "#ui/api-client.ts";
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
  const [label, setLabel] = useState("Copy");
  async function copy(): Promise<void> {
    field.current?.select();
    try {
      await navigator.clipboard.writeText(url);
      setLabel("Copied");
    } catch {
      // A page served over plain HTTP has no clipboard.
      setLabel("Press Ctrl+C");
    }
  }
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
      <button type="button" className="button h-6 px-2 text-xs" aria-live="polite" onClick={copy}>
        {label}
      </button>
    </>
  );
}
