"use client";

import type { ReactNode } from "react";
import { apiClient } from "#ui/api-client.ts";
import { useForm } from "#ui/use-form.tsx";
import { useMutation } from "#ui/use-mutation.ts";

const blank = { name: "", value: "", source: "", url: "", note: "", trainedOnThese: "" };
const percentage = { type: "number", min: 0, max: 100, step: "any", required: true };

export function FigureForm({ boardKey }: { boardKey: string }): ReactNode {
  const { pending, problems, onSubmit } = useMutation();
  const form = useForm(blank, problems, { beside: true });

  const add = onSubmit(async () => {
    const { name, value, source, url, note, trainedOnThese } = form.values;
    await apiClient.leaderboards.addFigure.mutate({
      key: boardKey,
      name,
      // Dividing by 100 would leave a residue, as in 0.5660000000000001.
      value: Number((Number(value) / 100).toPrecision(12)),
      source,
      url: url || null,
      note: note || null,
      trainedOnThese: trainedOnThese ? trainedOnThese === "yes" : null,
    });
    form.setValues(blank);
  });

  return (
    <details>
      <summary className="w-fit cursor-pointer py-1 font-medium">Add a published figure</summary>
      <form onSubmit={add} className="mt-2 flex max-w-2xl flex-col gap-3">
        <div className="card divide-y divide-line *:px-4 *:py-2.5">
          {form.field("name", "Agent", { help: "As its source calls it.", required: true })}
          {form.field("value", "Score", {
            help: "In percent, under this board's protocol.",
            ...percentage,
          })}
          {form.field("source", "Source", { help: "The paper, table or page.", required: true })}
          {form.field("url", "Address", {
            help: "Where a reader finds it. Optional.",
            type: "url",
          })}
          {form.field("note", "Note", {
            help: "How its setting differs from this board's. Optional.",
          })}
          {form.field("trainedOnThese", "Trained on these", {
            help: "If the source says.",
            options: [{ value: "", label: "unknown" }, "yes", "no"],
          })}
        </div>
        {form.otherProblems()}
        <button type="submit" disabled={pending} className="button button-primary self-start">
          Add figure
        </button>
      </form>
    </details>
  );
}
