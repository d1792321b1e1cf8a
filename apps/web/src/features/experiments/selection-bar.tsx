"use client";

import { at, type Problem } from "@tandem/core/common";
import { Archive, ArchiveRestore, Columns2, X } from "lucide-react";
import Link from "next/link";
import { type ReactNode, useState } from "react";
import { compareAddress, MOST_COMPARED } from "#features/compare/address.ts";
import { apiClient, problemsFrom } from "#ui/api-client.ts";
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
  const { pending, run } = useMutation();
  const [refusals, setRefusals] = useState<Problem[]>([]);
  if (ids.length === 0) return null;

  const { tag, archive, restore } = apiClient.runNotes;
  const select = (next: string[], problems: Problem[] = []): void => {
    set(next);
    setRefusals(problems);
  };
  /** The runs that are refused stay ticked, and each says why. */
  const forEach = (done: string, change: (id: string) => Promise<unknown>): void =>
    run(async () => {
      const outcomes = await Promise.all(ids.map((id) => change(id).then(() => [], problemsFrom)));
      const refused = ids.filter((_, index) => at(outcomes, index).length > 0);
      const tally = `${done} ${ids.length - refused.length} of ${ids.length}. The rest are still selected:`;
      const reasons = new Set(outcomes.flat().map(({ message }) => message));
      select(
        refused,
        refused.length > 0 ? [{ field: "", message: [tally, ...reasons].join("\n") }] : [],
      );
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
          <TagInput
            known={tags}
            onAdd={(add) => forEach("Tagged", (id) => tag.mutate({ id, add }))}
          />
          <button
            type="button"
            className="button"
            disabled={pending}
            onClick={() =>
              forEach(archived ? "Restored" : "Archived", (id) =>
                (archived ? restore : archive).mutate({ id }),
              )
            }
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
        onClick={() => select([])}
      >
        <X size={14} />
      </button>
      {refusals.length > 0 && (
        <div className="w-full">
          <Problems problems={refusals} />
        </div>
      )}
    </section>
  );
}
