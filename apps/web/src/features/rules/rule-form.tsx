"use client";

import { EVERY_SITE, type Rule } from "@tandem/core/agents";
import { type ReactNode, useState } from "react";
import { apiClient, isConflict } from "#ui/api-client.ts";
import { useForm } from "#ui/use-form.tsx";
import { useMutation } from "#ui/use-mutation.ts";

const kinds = [
  { value: "before", label: "One thing before another" },
  { value: "never", label: "Never use something" },
  { value: "note", label: "A note in free text" },
] satisfies { value: Rule["kind"]; label: string }[];

const kindFields = [
  { kind: "before", name: "first", label: "Deal with every", example: "textbox" },
  { kind: "before", name: "target", label: "Before using", example: "submit button" },
  { kind: "never", name: "target", label: "Never use", example: "delete account" },
  { kind: "note", name: "text", label: "Note", example: "The basket opens from the top right." },
];

interface Properties {
  /** Without one, the form adds a rule. */
  editing?: { id: string; rule: Rule; revision: number; onClose(): void };
}

export function RuleForm({ editing }: Properties): ReactNode {
  const { pending, problems, onSubmit } = useMutation();
  const form = useForm<Record<string, string>>(editing?.rule ?? { kind: "before" }, problems);
  const { kind = "", site = "" } = form.values;
  const [seen, setSeen] = useState<{ revision?: number; theirs?: string }>({
    revision: editing?.revision,
  });
  const fields = kindFields.filter((field) => field.kind === kind);

  async function replace(id: string, rule: Record<string, string>): Promise<void> {
    try {
      await apiClient.rules.replace.mutate({ ...rule, id, revision: seen.revision });
    } catch (error) {
      if (!isConflict(error)) throw error;
      const { items } = await apiClient.rules.list.query({ limit: 1000 });
      const now = items.find((each) => each.id === id);
      if (now) setSeen({ revision: now.revision, theirs: now.description });
      throw error;
    }
  }

  const save = onSubmit(async () => {
    const texts = Object.fromEntries(fields.map(({ name }) => [name, form.values[name] ?? ""]));
    const rule = { kind, site: site.trim() || EVERY_SITE, ...texts };
    if (editing) {
      await replace(editing.id, rule);
      editing.onClose();
    } else {
      await apiClient.rules.add.mutate(rule);
      form.setValues({ kind, site });
    }
  });

  return (
    <form
      onSubmit={save}
      aria-label={editing ? "Edit the rule" : "New rule"}
      className="flex flex-col gap-3 p-4"
    >
      <div className="grid items-start gap-3 sm:grid-cols-2">
        {form.field("site", "Site", { placeholder: "Every site" })}
        {form.field("kind", "Kind", { options: kinds })}
      </div>
      <div className="grid items-start gap-3 sm:auto-cols-fr sm:grid-flow-col">
        {fields.map(({ name, label, example }) =>
          form.field(name, label, { placeholder: example }),
        )}
      </div>
      {form.otherProblems()}
      {seen.theirs && (
        <blockquote className="card wrap-anywhere px-3 py-2">{seen.theirs}</blockquote>
      )}
      <div className="flex gap-2">
        <button type="submit" disabled={pending} className="button button-primary">
          {seen.theirs ? "Replace their rule" : editing ? "Save" : "Add rule"}
        </button>
        {editing && (
          <button type="button" className="button" onClick={editing.onClose}>
            Cancel
          </button>
        )}
      </div>
    </form>
  );
}
