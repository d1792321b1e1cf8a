"use client";

import { X } from "lucide-react";
import { type ReactNode, useState } from "react";
import { TagInput } from "#features/experiments/tag-input.tsx";
import { TagLink } from "#features/experiments/tag-link.tsx";
import type { ExperimentView } from "#server/runs/experiment-view.ts";
import { apiClient } from "#ui/api-client.ts";
import { Problems } from "#ui/field.tsx";
import { useMutation } from "#ui/use-mutation.ts";
import { NoteEditor } from "./note-editor.tsx";

interface Properties extends Pick<ExperimentView, "id" | "runTags" | "note" | "noteRevision"> {
  knownTags: readonly string[];
  mayEdit: boolean;
}

export function RunNotes({
  id,
  runTags,
  note,
  noteRevision,
  knownTags,
  mayEdit,
}: Properties): ReactNode {
  const { problems, run } = useMutation();
  const [editing, setEditing] = useState(false);
  const retag = apiClient.runNotes.tag;
  if (!mayEdit && !note && runTags.length === 0) return null;

  return (
    <section aria-label="Tags and note" className="-mt-2 flex flex-col gap-2">
      {note && !editing && <p className="wrap-anywhere max-w-3xl whitespace-pre-line">{note}</p>}
      <div className="flex flex-wrap items-center gap-2">
        {runTags.map((tag) => (
          <TagLink key={tag} tag={tag}>
            {mayEdit && (
              <button
                type="button"
                aria-label={`Remove the tag ${tag}`}
                className="cursor-pointer hover:text-bad"
                onClick={() => run(() => retag.mutate({ id, remove: [tag] }))}
              >
                <X size={12} />
              </button>
            )}
          </TagLink>
        ))}
        {mayEdit && (
          <TagInput known={knownTags} onAdd={(add) => run(() => retag.mutate({ id, add }))} />
        )}
        {mayEdit && !editing && (
          <button
            type="button"
            className="link cursor-pointer text-muted"
            onClick={() => setEditing(true)}
          >
            {note ? "Edit the note" : "Add a note"}
          </button>
        )}
      </div>
      {editing && <NoteEditor {...{ id, note, noteRevision }} onClose={() => setEditing(false)} />}
      <Problems problems={problems} />
    </section>
  );
}
