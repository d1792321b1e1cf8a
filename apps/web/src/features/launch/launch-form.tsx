"use client";

import { recipeNames } from "@tandem/core/experiments";
import { type ReactNode, useEffect, useRef } from "react";
import { confirmExperiment } from "#features/names/confirm-name.ts";
import { apiClient } from "#ui/api-client.ts";
import { Problems, problemsAt, problemsBesides } from "#ui/field.tsx";
import { Section } from "#ui/headings.tsx";
import { useMutation } from "#ui/use-mutation.ts";
import type { LaunchSettings } from "./draft.ts";
import { RecipePicker } from "./recipe-picker.tsx";
import { applies, mainSettings } from "./relevance.ts";
import type { SchemaNode } from "./schema-node.ts";
import { SettingList } from "./setting-list.tsx";
import { type Names, type SuiteTasks, settingsOf, withTaskChoices } from "./settings.ts";
import { useDraft } from "./use-draft.ts";

interface Properties {
  recipes: readonly { name: string; summary: string; schema: SchemaNode }[];
  /** What every experiment may hold besides its recipe's settings. */
  heading: SchemaNode;
  names: Names;
  tasks: SuiteTasks;
  start: LaunchSettings;
}

/** The name leads the form, and the tags, the note and the sweep end it. */
function withHeading(heading: SchemaNode, recipe?: Properties["recipes"][number]): SchemaNode {
  const { name, recipe: _, ...notes } = heading.properties ?? {};
  const named = { name: { ...name, default: recipe?.name } };
  return { properties: { ...named, ...recipe?.schema.properties, ...notes } };
}

export function LaunchForm({ recipes, heading, names, tasks, start }: Properties): ReactNode {
  const { settings: draft, yaml, yamlError, edition, unsent, ...editing } = useDraft(start);
  const { pending, problems, onSubmit } = useMutation();
  const form = useRef<HTMLFormElement>(null);

  const recipe = recipes.find(({ name }) => name === draft.recipe);
  const all = withTaskChoices(settingsOf(withHeading(heading, recipe), names, draft), tasks, draft);
  const settings = all.filter(
    ({ path }) => applies(path, draft) || problemsAt(problems, path.join(".")).length > 0,
  );
  const known = recipeNames.find((name) => name === draft.recipe);

  useEffect(() => {
    if (problems.length > 0)
      form.current?.querySelector<HTMLElement>("[aria-invalid=true]")?.focus();
  }, [problems]);

  function chooseRecipe(name: string): void {
    const next = recipes.find((each) => each.name === name)?.schema.properties ?? {};
    const shared = Object.entries(recipe?.schema.properties ?? {})
      .filter(([key, { reference }]) => reference && reference === next[key]?.reference)
      .map(([key]) => key);
    editing.chooseRecipe(name, shared);
  }

  const launch = onSubmit(async () => {
    if (!(await confirmExperiment(draft))) return;
    const { id } = await apiClient.experiments.submit.mutate(draft);
    editing.markSent();
    return `/experiments/${id}`;
  });

  return (
    <form
      ref={form}
      onSubmit={launch}
      className="grid grid-cols-1 items-start gap-6 lg:grid-cols-[minmax(0,1fr)_20rem]"
    >
      {/* An edit here writes the YAML anew, over whatever cannot be read of it. */}
      <fieldset
        disabled={yamlError !== undefined}
        className="flex min-w-0 flex-col gap-3 disabled:opacity-60"
      >
        <RecipePicker recipes={recipes} chosen={draft.recipe} onChoose={chooseRecipe} />
        <SettingList
          {...{ settings, draft, edition, problems }}
          main={["name", ...(known ? mainSettings[known] : [])]}
          onChange={editing.edit}
        />
      </fieldset>
      <div className="flex flex-col gap-3 lg:sticky lg:top-5">
        <Section title="As YAML" aside="Edit either, or paste a file">
          <textarea
            aria-label="The experiment as YAML"
            spellCheck={false}
            rows={12}
            className="code field-sizing-content max-h-[60dvh] min-h-40 w-full lg:min-h-64"
            value={yaml}
            onChange={({ target }) => editing.editYaml(target.value)}
          />
          <p className="text-muted text-xs">
            To compare variants in one table, add a sweep, such as{" "}
            <code>{"sweep: {values: {rounds: [1, 3]}, seeds: [0, 1]}"}</code>.
          </p>
        </Section>
        {yamlError ? (
          <>
            <Problems
              problems={[
                { field: "", message: `${yamlError}\nThe form is locked until this is mended.` },
              ]}
            />
            <button type="button" className="button" onClick={() => editing.edit(draft)}>
              Write the YAML from the form
            </button>
          </>
        ) : (
          <Problems
            problems={problemsBesides(
              problems,
              settings.map(({ path }) => path.join(".")),
            )}
          />
        )}
        <button
          type="submit"
          disabled={pending || yamlError !== undefined}
          className="button button-primary"
        >
          Launch
        </button>
        {unsent && (
          <p className="text-muted">
            You left a draft without launching it.{" "}
            <a className="link" href={unsent}>
              Go on with that
            </a>
          </p>
        )}
      </div>
    </form>
  );
}
