"use client";

import { type ReactNode, useState } from "react";
import type { Api, ItemOf } from "#server/api/root.ts";
import { apiClient } from "#ui/api-client.ts";
import { MutationButton } from "#ui/mutation-button.tsx";
import { RuleForm } from "./rule-form.tsx";

interface Properties {
  stored: ItemOf<Api["rules"]["list"]>;
  mayEdit: boolean;
}

export function RuleRow({ stored, mayEdit }: Properties): ReactNode {
  const { id, rule, description, editedBy, revision } = stored;
  const [editing, setEditing] = useState(false);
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
        <div className="flex flex-wrap items-center gap-2">
          <button
            type="button"
            className="button h-6 px-2 text-xs"
            onClick={() => setEditing(true)}
          >
            Edit
          </button>
          <MutationButton
            className="button h-6 px-2 text-xs"
            question={`Delete this rule?\n\n${description}`}
            change={() => apiClient.rules.delete.mutate({ id, revision })}
          >
            Delete
          </MutationButton>
        </div>
      )}
    </li>
  );
}
