"use client";

import { type ReactNode, useState } from "react";
import type { Api, ItemOf } from "#server/api/root.ts";
import { apiClient } from "#ui/api-client.ts";
import { Problems } from "#ui/field.tsx";
import { useMutation } from "#ui/use-mutation.ts";
import { RuleForm } from "./rule-form.tsx";

interface Properties {
  stored: ItemOf<Api["rules"]["list"]>;
  mayEdit: boolean;
}

export function RuleRow({ stored, mayEdit }: Properties): ReactNode {
  const { id, rule, description, editedBy, revision } = stored;
  const [editing, setEditing] = useState(false);
  const { pending, problems, run } = useMutation();
  function remove(): void {
    if (confirm(`Delete this rule?\n\n${description}`)) {
      run(() => apiClient.rules.delete.mutate({ id, revision }));
    }
  }

  if (editing) {
    return (
      <li className="bg-panel">
        <RuleForm editing={{ id, rule, revision, onClose: () => setEditing(false) }} />
      </li>
    );
  }
  return (
    <li className="flex min-h-10 flex-wrap items-center gap-2 px-4 py-2">
      <p className="wrap-anywhere min-w-48 flex-1">{description}</p>
      <span className="max-w-40 truncate text-muted text-xs">by {editedBy}</span>
      {mayEdit && (
        <>
          <button
            type="button"
            className="button h-6 px-2 text-xs"
            onClick={() => setEditing(true)}
          >
            Edit
          </button>
          <button
            type="button"
            className="button h-6 px-2 text-xs"
            disabled={pending}
            onClick={remove}
          >
            Delete
          </button>
        </>
      )}
      <Problems problems={problems} />
    </li>
  );
}
