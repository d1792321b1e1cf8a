"use client";

import { EVERY_SITE, type Rule } from "@tandem/core/agents";
import { type ReactNode, type SyntheticEvent, useState } from "react";
import { apiClient, isConflict } from "#ui/api-client.ts";
import { Field, Problems, problemsAt, problemsBesides } from "#ui/field.tsx";
import { useMutation } from "#ui/use-mutation.ts";

interface Blank {
  name: string;
  label: string;
  example: string;
}

const kinds = [
  {
    kind: "before",
    title: "One thing before another",
    blanks: [
      { name: "first", label: "Deal with every", example: "textbox" },
      { name: "target", label: "Before using", example: "submit button" },
    ],
  },
  {
    kind: "never",
    title: "Never use something",
    blanks: [{ name: "target", label: "Never use", example: "delete account" }],
  },
  {
    kind: "note",
    title: "A note in free text",
    blanks: [{ name: "text", label: "Note", example: "The basket opens from the top right." }],
  },
] satisfies { kind: Rule["kind"]; title: string; blanks: Blank[] }[];

const siteBlank: Blank = { name: "site", label: "Site", example: "Every site" };

interface Properties {
  /** Without one, the form adds a rule. */
  editing?: { id: string; rule: Rule; revision: number; onClose(): void };
}

export function RuleForm({ editing }: Properties): ReactNode {
  const [values, setValues] = useState<Record<string, string>>(editing?.rule ?? { kind: "before" });
  const { pending, problems, run } = useMutation();
  const [seen, setSeen] = useState<{ revision?: number; theirs?: string }>({
    revision: editing?.revision,
  });
  const blanks = kinds.flatMap(({ kind, blanks }) => (kind === values.kind ? blanks : []));
  const names = blanks.map(({ name }) => name);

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

  function save(event: SyntheticEvent): void {
    event.preventDefault();
    const { kind = "", site = "" } = values;
    const texts = Object.fromEntries(names.map((name) => [name, values[name] ?? ""]));
    const rule = { kind, site: site.trim() || EVERY_SITE, ...texts };
    run(async () => {
      if (editing) {
        await replace(editing.id, rule);
        editing.onClose();
      } else {
        await apiClient.rules.add.mutate(rule);
        setValues({ kind, site });
      }
    });
  }

  const field = ({ name, label, example }: Blank): ReactNode => (
    <Field key={name} label={label} problems={problemsAt(problems, name)}>
      {(control) => (
        <input
          {...control}
          className="input"
          autoComplete="off"
          placeholder={example}
          value={values[name] ?? ""}
          onChange={({ target }) => setValues({ ...values, [name]: target.value })}
        />
      )}
    </Field>
  );

  return (
    <form
      onSubmit={save}
      aria-label={editing ? "Edit the rule" : "New rule"}
      className="flex flex-col gap-3 p-4"
    >
      <div className="grid items-start gap-3 sm:grid-cols-2">
        {field(siteBlank)}
        <Field label="Kind" problems={[]}>
          {(control) => (
            <select
              {...control}
              className="input"
              value={values.kind}
              onChange={({ target }) => setValues({ ...values, kind: target.value })}
            >
              {kinds.map(({ kind, title }) => (
                <option key={kind} value={kind}>
                  {title}
                </option>
              ))}
            </select>
          )}
        </Field>
      </div>
      <div className="grid items-start gap-3 sm:auto-cols-fr sm:grid-flow-col">
        {blanks.map(field)}
      </div>
      <Problems problems={problemsBesides(problems, ["site", ...names])} />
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
