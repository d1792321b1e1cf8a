"use client";

import type { ReactNode, SyntheticEvent } from "react";
import { apiClient } from "#ui/api-client.ts";
import { Field, Problems, problemsAt, problemsBesides } from "#ui/field.tsx";
import { useMutation } from "#ui/use-mutation.ts";

const inputs = [
  { name: "name", label: "Agent", help: "As its source calls it.", required: true },
  {
    name: "value",
    label: "Score",
    help: "In percent, under this board's protocol.",
    required: true,
    type: "number",
    min: 0,
    max: 100,
    step: "any",
  },
  { name: "source", label: "Source", help: "The paper, table or page.", required: true },
  { name: "url", label: "Address", help: "Where a reader finds it. Optional.", type: "url" },
  { name: "note", label: "Note", help: "How its setting differs from this board's. Optional." },
];

export function FigureForm({ boardKey }: { boardKey: string }): ReactNode {
  const { pending, problems, run } = useMutation();

  function add(event: SyntheticEvent<HTMLFormElement>): void {
    event.preventDefault();
    const form = event.currentTarget;
    const data = new FormData(form);
    const text = (name: string): string => String(data.get(name));
    run(async () => {
      await apiClient.leaderboards.addFigure.mutate({
        key: boardKey,
        name: text("name"),
        // Dividing by 100 would leave a residue, as in 0.5660000000000001.
        value: Number((Number(text("value")) / 100).toPrecision(12)),
        source: text("source"),
        url: text("url") || null,
        note: text("note") || null,
        trainedOnThese: text("trained") ? text("trained") === "yes" : null,
      });
      form.reset();
    });
  }

  const names = inputs.map(({ name }) => name);
  return (
    <details>
      <summary className="w-fit cursor-pointer py-1 font-medium">Add a published figure</summary>
      <form onSubmit={add} className="mt-2 flex max-w-2xl flex-col gap-3">
        <div className="card divide-y divide-line *:px-4 *:py-2.5">
          {inputs.map(({ label, help, ...input }) => (
            <Field
              key={label}
              beside
              {...{ label, help }}
              problems={problemsAt(problems, input.name)}
            >
              {(control) => <input {...control} {...input} className="input" />}
            </Field>
          ))}
          <Field beside label="Trained on these" help="If the source says." problems={[]}>
            {(control) => (
              <select {...control} name="trained" className="input">
                <option value="">unknown</option>
                <option>yes</option>
                <option>no</option>
              </select>
            )}
          </Field>
        </div>
        <Problems problems={problemsBesides(problems, names)} />
        <button type="submit" disabled={pending} className="button button-primary self-start">
          Add figure
        </button>
      </form>
    </details>
  );
}
