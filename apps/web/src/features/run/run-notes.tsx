"use client";

import { X } from "lucide-react";
import { type ReactNode, useState } from "react";
import { TagInput } from "#features/experiments/tag-input.tsx";
import { TagLink } from "#features/experiments/tag-link.tsx";
import type { ExperimentView } from "#server/runs/experiment-view.ts";
import { apiClient } from "#ui/api-client.ts";
import { Problems } from "#ui/field.tsx";
import { useMutation } from "#ui/use-mutation.ts";

interface Properties extends Pick<ExperimentView, "id" | "runTags" | "note"> {
  knownTags: readonly string[];
  mayEdit: boolean;
}

export function RunNotes({ id, runTags, note, knownTags, mayEdit }: Properties): ReactNode {
  const { pending, problems, run } = useMutation();
  const [editing, setEditing] = useState(false);
  const [text, setText] = useState(note);
  const { tag: retag, note: rewrite } = apiClient.runNotes;
  if (!mayEdit && !note && runTags.length === 0) return null;

  function edit(): void {
    setText(note);
    setEditing(true);
  }
  const save = (): void =>
    run(async () => {
      await rewrite.mutate({ id, note: text });
      setEditing(false);
    });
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
          <button type="button" className="link cursor-pointer text-muted" onClick={edit}>
            {note ? "Edit the note" : "Add a note"}
          </button>
        )}
      </div>
      {editing && (
        <div className="flex max-w-3xl flex-wrap gap-2">
          <textarea
            ref={focus}
            aria-label="Note"
            rows={3}
            className="input h-auto py-1.5"
            placeholder="What this run is for, or what came of it"
            value={text}
            onChange={({ target }) => setText(target.value)}
          />
          <button type="button" className="button button-primary" disabled={pending} onClick={save}>
            Save
          </button>
          <button type="button" className="button" onClick={() => setEditing(false)}>
            Discard
          </button>
        </div>
      )}
      <Problems problems={problems} />
    </section>
  );
}

function focus(field: HTMLTextAreaElement | null): void {
  field?.focus();
}
