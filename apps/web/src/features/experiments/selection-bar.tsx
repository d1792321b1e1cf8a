"use client";

import { Archive, ArchiveRestore, Columns2, X } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { compareAddress, MOST_COMPARED } from "#features/compare/address.ts";
import { apiClient } from "#ui/api-client.ts";
import { Problems } from "#ui/field.tsx";
import { useMutation } from "#ui/use-mutation.ts";
import { useSelection } from "./run-selection.tsx";
import { TagInput } from "./tag-input.tsx";

interface Properties {
  mayEdit: boolean;
  /** The list shows the archived runs. */
  archived: boolean;
  tags: readonly string[];
}

export function SelectionBar({ mayEdit, archived, tags }: Properties): ReactNode {
  const { ids, set } = useSelection();
  const { pending, problems, run } = useMutation();
  if (ids.length === 0) return null;

  const { tag, archive, restore } = apiClient.runNotes;
  const forEach = (change: (id: string) => Promise<unknown>): void =>
    run(async () => {
      await Promise.all(ids.map(change));
      set([]);
    });
  return (
    <section
      aria-label="Selected runs"
      className="card sticky bottom-4 flex flex-wrap items-center gap-2 self-center border-edge bg-page p-2 shadow-lg"
    >
      <p className="px-2 font-medium">{ids.length} selected</p>
      {ids.length <= MOST_COMPARED ? (
        <Link className="button button-primary" href={compareAddress(ids)} prefetch={false}>
          <Columns2 size={14} />
          Compare
        </Link>
      ) : (
        <p className="text-muted">Up to {MOST_COMPARED} can be compared</p>
      )}
      {mayEdit && (
        <>
          <TagInput known={tags} onAdd={(add) => forEach((id) => tag.mutate({ id, add }))} />
          <button
            type="button"
            className="button"
            disabled={pending}
            onClick={() => forEach((id) => (archived ? restore : archive).mutate({ id }))}
          >
            {archived ? <ArchiveRestore size={14} /> : <Archive size={14} />}
            {archived ? "Restore" : "Archive"}
          </button>
        </>
      )}
      <button
        type="button"
        className="button px-2"
        aria-label="Select none"
        onClick={() => set([])}
      >
        <X size={14} />
      </button>
      <Problems problems={problems} />
    </section>
  );
}
