"use client";

import { type ReactNode, useState } from "react";
import { apiClient, isConflict } from "#ui/api-client.ts";
import { Problems } from "#ui/field.tsx";
import { useMutation } from "#ui/use-mutation.ts";

interface Properties {
  id: string;
  note: string;
  noteRevision: number;
  onClose(): void;
}

export function NoteEditor({ id, note, noteRevision, onClose }: Properties): ReactNode {
  const { pending, problems, run } = useMutation();
  const [text, setText] = useState(note);
  // The page refreshes itself, so its properties may be newer than what the writer has seen.
  const [seen, setSeen] = useState<{ revision: number; theirs?: string }>({
    revision: noteRevision,
  });

  const save = (): void =>
    run(async () => {
      try {
        await apiClient.runNotes.note.mutate({ id, note: text, revision: seen.revision });
      } catch (error) {
        if (!isConflict(error)) throw error;
        const now = await apiClient.experiments.get.query({ id });
        setSeen({ revision: now.noteRevision, theirs: now.note });
        throw error;
      }
      onClose();
    });
  return (
    <div className="flex max-w-3xl flex-col gap-2">
      <Problems problems={problems} />
      {seen.theirs !== undefined && (
        <blockquote className="card wrap-anywhere whitespace-pre-line bg-panel px-3 py-2">
          {seen.theirs}
        </blockquote>
      )}
      <textarea
        ref={focus}
        aria-label="Note"
        rows={3}
        className="input h-auto py-1.5"
        placeholder="What this run is for, or what came of it"
        value={text}
        onChange={({ target }) => setText(target.value)}
      />
      <div className="flex gap-2">
        <button type="button" className="button button-primary" disabled={pending} onClick={save}>
          {seen.theirs === undefined ? "Save" : "Replace their note"}
        </button>
        <button type="button" className="button" onClick={() => run(async () => onClose())}>
          Discard
        </button>
      </div>
    </div>
  );
}

function focus(field: HTMLTextAreaElement | null): void {
  field?.focus();
}
