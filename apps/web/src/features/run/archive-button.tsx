"use client";

import { Archive, ArchiveRestore } from "lucide-react";
import type { ReactNode } from "react";
import { apiClient } from "#ui/api-client.ts";
import { Problems } from "#ui/field.tsx";
import { useMutation } from "#ui/use-mutation.ts";

export function ArchiveButton({ id, archived }: { id: string; archived: boolean }): ReactNode {
  const { pending, problems, run } = useMutation();
  const { archive, restore } = apiClient.runNotes;
  const Icon = archived ? ArchiveRestore : Archive;
  return (
    <>
      <Problems problems={problems} />
      <button
        type="button"
        className="button"
        title={archived ? "Puts it back on the list" : "Takes it off the list, and keeps all of it"}
        disabled={pending}
        onClick={() => run(() => (archived ? restore : archive).mutate({ id }))}
      >
        <Icon size={13} className="max-sm:hidden" />
        {archived ? "Restore" : "Archive"}
      </button>
    </>
  );
}
