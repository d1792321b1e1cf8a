import { headingSchema } from "@tandem/core/experiments";
import type { ReactNode } from "react";
import { z } from "zod";
import { DRAFT_KEY, draftFromYaml, type LaunchSettings } from "#features/launch/draft.ts";
import { LaunchForm } from "#features/launch/launch-form.tsx";
import { choicesIn } from "#features/launch/names.ts";
import { PinList } from "#features/launch/pin-list.tsx";
import { readSchema } from "#features/launch/schema-node.ts";
import { loadExperiment } from "#features/run/load.ts";
import { allOf, found, openPage } from "#server/page-api.ts";
import { documentForm } from "#server/runs/run-document.ts";
import type { PageProperties } from "#ui/address.ts";
import { Problems } from "#ui/field.tsx";
import { Filter } from "#ui/filter.tsx";
import { PageHeading } from "#ui/headings.tsx";
import { TextLink } from "#ui/links.tsx";

export const metadata = { title: "New experiment" };

export default async function LaunchPage(page: PageProperties): Promise<ReactNode> {
  const { api, query } = await openPage(page);
  const form = documentForm.catch("brief").parse(query.form);
  const [recipes, presets, choices, cloned] = await Promise.all([
    allOf(api.recipes.list),
    allOf(api.recipes.presets),
    choicesIn(api),
    query.clone
      ? found(api.experiments.document({ id: query.clone, form, naming: "copy" }))
      : undefined,
  ]);
  const forms = recipes.map(({ settings, ...about }) => ({
    ...about,
    schema: readSchema(settings),
  }));
  const original = query.clone ? await loadExperiment(query.clone) : undefined;
  const preset = presets.find(({ name }) => name === query.preset);
  const reading = preset && draftFromYaml(preset.yaml);

  function start(): LaunchSettings {
    if (cloned) return cloned;
    if (reading && "draft" in reading) return reading.draft;
    // The address may fill in any of the recipe's settings.
    const recipe = forms.find(({ name }) => name === query.recipe) ?? forms[0];
    const known = Object.keys(recipe?.schema.properties ?? {});
    const given = Object.entries(query).filter(([key]) => known.includes(key));
    return { recipe: recipe?.name, ...Object.fromEntries(given) };
  }

  return (
    <>
      <PageHeading
        title="New experiment"
        parent={{ title: "Experiments", href: "/experiments" }}
        actions={
          <Filter
            name="preset"
            label="Preset"
            current={preset?.name ?? ""}
            resets={[...Object.keys(query), "recipe", DRAFT_KEY]}
            options={[
              { value: "", label: "Start from a preset…" },
              ...presets.map(({ name }) => name),
            ]}
          />
        }
      >
        A setting that you leave empty keeps its default.
      </PageHeading>
      {original && (
        <div className="card flex flex-col gap-1 bg-panel px-3 py-2">
          <p>
            A clone of <TextLink href={`/experiments/${query.clone}`}>{original.name}</TextLink>.
            Stages that your changes do not touch are reused, unless they call an endpoint or visit
            one of your sites.
          </p>
          <PinList {...(await api.experiments.pins({ id: original.id }))} />
        </div>
      )}
      {preset?.description && <p className="card bg-panel px-3 py-2">{preset.description}</p>}
      {reading && "error" in reading && (
        <Problems problems={[{ field: `examples/${query.preset}.yaml`, message: reading.error }]} />
      )}
      <LaunchForm
        key={query.clone ?? preset?.name}
        recipes={forms}
        heading={readSchema(z.toJSONSchema(headingSchema, { io: "input" }))}
        {...choices}
        start={start()}
      />
    </>
  );
}
