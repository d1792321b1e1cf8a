"use client";

import { groupBy, writeYaml } from "@tandem/core/common";
import { type ReactNode, useEffect, useRef, useState } from "react";
import { confirmExperiment } from "#features/names/confirm-name.ts";
import { rememberInAddress } from "#ui/address.ts";
import { apiClient } from "#ui/api-client.ts";
import { Problems, problemsAt, problemsBesides } from "#ui/field.tsx";
import { Section } from "#ui/headings.tsx";
import { useMutation } from "#ui/use-mutation.ts";
import { draftFromYaml, type LaunchSettings, valueAt } from "./draft.ts";
import { RecipePicker } from "./recipe-picker.tsx";
import type { SchemaNode } from "./schema-node.ts";
import { SettingField } from "./setting-field.tsx";
import { SettingGroup } from "./setting-group.tsx";
import { type Names, type Setting, settingsOf, withSetting } from "./settings.ts";

interface Properties {
  recipes: readonly { name: string; summary: string; schema: SchemaNode }[];
  /** What every experiment may hold besides its recipe's settings. */
  heading: SchemaNode;
  names: Names;
  start: LaunchSettings;
}

/** The name, tags and note lead the form, and the sweep ends it. */
function withHeading(heading: SchemaNode, recipe?: Properties["recipes"][number]): SchemaNode {
  const { name, recipe: _, sweep = {}, ...notes } = heading.properties ?? {};
  const named = { name: { ...name, default: recipe?.name } };
  return { properties: { ...named, ...notes, ...recipe?.schema.properties, sweep } };
}

/** The form and the YAML are two editors of one draft. */
export function LaunchForm({ recipes, heading, names, start }: Properties): ReactNode {
  const [draft, setDraft] = useState(start);
  const [yaml, setYaml] = useState<{ text: string; error?: string }>({ text: writeYaml(start) });
  // Fields keep their own half-typed text, so an edit of the YAML has to make them anew.
  const [edition, setEdition] = useState(0);
  const { pending, problems, onSubmit } = useMutation();
  const form = useRef<HTMLFormElement>(null);

  const recipe = recipes.find(({ name }) => name === draft.recipe);
  const settings = settingsOf(withHeading(heading, recipe), names, draft);
  const groups = groupBy(settings, ({ path }) => (path.length > 1 ? path[0] : undefined));
  const beside = ({ path }: Setting): typeof problems => problemsAt(problems, path.join("."));

  useEffect(() => {
    if (problems.length > 0)
      form.current?.querySelector<HTMLElement>("[aria-invalid=true]")?.focus();
  }, [problems]);

  function edit(next: LaunchSettings): void {
    setDraft(next);
    setYaml({ text: writeYaml(next) });
  }

  function editYaml(text: string): void {
    const reading = draftFromYaml(text);
    setYaml({ text, error: "error" in reading ? reading.error : undefined });
    if ("draft" in reading) setDraft(reading.draft);
    setEdition(edition + 1);
  }

  function chooseRecipe(name: string): void {
    edit({ name: draft.name, recipe: name, runTags: draft.runTags, note: draft.note });
    rememberInAddress("recipe", name);
  }

  const launch = onSubmit(async () => {
    if (!(await confirmExperiment(draft))) return;
    return `/experiments/${(await apiClient.experiments.submit.mutate(draft)).id}`;
  });

  return (
    <form
      ref={form}
      onSubmit={launch}
      className="grid items-start gap-6 lg:grid-cols-[minmax(0,1fr)_20rem]"
    >
      <div className="flex flex-col gap-4">
        <RecipePicker recipes={recipes} chosen={draft.recipe} onChoose={chooseRecipe} />
        <div key={recipe?.name} className="flex flex-col gap-2">
          {[...groups].map(([group, members]) => (
            <SettingGroup
              key={group ?? ""}
              name={group}
              help={members[0]?.groupHelp}
              changed={members.filter(({ path }) => valueAt(draft, path) !== undefined).length}
              refused={members.flatMap(beside).length > 0}
            >
              {members.map((setting) => (
                <SettingField
                  key={`${setting.path.join(".")} ${edition} ${setting.shape}`}
                  setting={setting}
                  value={valueAt(draft, setting.path)}
                  problems={beside(setting)}
                  onChange={(value) => edit(withSetting(draft, setting, value))}
                />
              ))}
            </SettingGroup>
          ))}
        </div>
      </div>
      <div className="flex flex-col gap-3 lg:sticky lg:top-5">
        <Section title="As YAML" aside="Edit either, or paste a file">
          <textarea
            aria-label="The experiment as YAML"
            spellCheck={false}
            rows={12}
            className="code field-sizing-content max-h-[60dvh] min-h-64 w-full"
            value={yaml.text}
            onChange={({ target }) => editYaml(target.value)}
          />
          <p className="text-muted text-xs">
            To compare variants in one table, add a sweep, such as{" "}
            <code>{"sweep: {values: {rounds: [1, 3]}, seeds: [0, 1]}"}</code>.
          </p>
        </Section>
        <Problems
          problems={
            yaml.error
              ? [{ field: "", message: yaml.error }]
              : problemsBesides(
                  problems,
                  settings.map(({ path }) => path.join(".")),
                )
          }
        />
        <button
          type="submit"
          disabled={pending || yaml.error !== undefined}
          className="button button-primary"
        >
          Launch
        </button>
      </div>
    </form>
  );
}
