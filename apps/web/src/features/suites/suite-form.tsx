"use client";

import type { OwnSuite } from "@tandem/core/environments";
import { type ReactNode, useState } from "react";
import { confirmName } from "#features/names/confirm-name.ts";
import { apiClient } from "#ui/api-client.ts";
import { Field, Problems, problemsBesides } from "#ui/field.tsx";
import { useMutation } from "#ui/use-mutation.ts";
import { Blanks, stateBlanks, suiteBlanks, taskBlanks } from "./blanks.tsx";
import { documentOf, draftOf, draftOfFile, type SuiteDraft } from "./draft.ts";

/** Adds a suite, or with `from`, its next version. */
export function SuiteForm({
  sites,
  from,
}: {
  sites: string[];
  from?: { hash: string; definition: OwnSuite };
}): ReactNode {
  const [draft, setDraft] = useState<SuiteDraft>(
    from
      ? draftOf(from.definition)
      : { suite: { texts: { site: [sites[0] ?? ""] } }, tasks: [{ texts: {} }] },
  );
  const { pending, problems, onSubmit } = useMutation();
  const loading = useMutation();
  const { suite, tasks } = draft;
  const blanks = suite.texts.state?.[0]?.trim() ? [...taskBlanks, ...stateBlanks] : taskBlanks;
  const placed = [
    ...suiteBlanks.map(({ key }) => key),
    ...tasks.flatMap((_, index) => blanks.map(({ key }) => `tasks[${index}].${key}`)),
  ];

  const save = onSubmit(async () => {
    const [typed = ""] = suite.texts.name ?? [];
    if (!(await confirmName({ kind: "suite", name: typed, edits: from?.hash }))) return;
    const { name, hash } = await apiClient.suites.add.mutate(documentOf(draft));
    await apiClient.suites.check.mutate({ name: hash });
    return `/suites/${name}`;
  });

  return (
    <form onSubmit={save} className="flex max-w-3xl flex-col gap-4">
      <Field label="Fill in from a file" help="Optional. YAML or JSON." problems={[]}>
        {(control) => (
          <input
            {...control}
            type="file"
            accept=".yaml,.yml,.json"
            onChange={({ target }) => {
              const [file] = target.files ?? [];
              if (file) loading.run(async () => setDraft(await draftOfFile(file)));
            }}
          />
        )}
      </Field>
      <Problems problems={loading.problems} />
      <div className="card p-4">
        <Blanks
          blanks={suiteBlanks}
          texts={suite.texts}
          problems={problems}
          suggestions={{ site: sites }}
          onChange={(texts) => setDraft({ suite: { ...suite, texts }, tasks })}
        />
      </div>
      {tasks.map((task, index) => (
        <fieldset
          key={index}
          aria-label={`Task ${index + 1}`}
          className="card flex flex-col gap-3 p-4"
        >
          <div className="flex items-center justify-between">
            <h2 className="font-semibold">Task {index + 1}</h2>
            {tasks.length > 1 && (
              <button
                type="button"
                className="button h-6 px-2 text-xs"
                onClick={() => setDraft({ suite, tasks: tasks.toSpliced(index, 1) })}
              >
                Remove
              </button>
            )}
          </div>
          <Blanks
            blanks={blanks}
            prefix={`tasks[${index}].`}
            texts={task.texts}
            problems={problems}
            onChange={(texts) => setDraft({ suite, tasks: tasks.with(index, { ...task, texts }) })}
          />
        </fieldset>
      ))}
      <Problems problems={problemsBesides(problems, placed)} />
      {problems.length > problemsBesides(problems, placed).length && (
        <p className="text-bad">The suite was not added. See the marked fields above.</p>
      )}
      <div className="flex gap-2">
        <button type="submit" disabled={pending} className="button button-primary">
          Save and check
        </button>
        <button
          type="button"
          className="button"
          onClick={() => setDraft({ suite, tasks: [...tasks, { texts: {} }] })}
        >
          Add a task
        </button>
      </div>
    </form>
  );
}
