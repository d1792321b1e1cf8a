import type { ReactNode } from "react";
import { LaunchForm } from "#features/launch/launch-form.tsx";
import { settingsOf } from "#features/launch/settings.ts";
import { MOST_ITEMS } from "#server/api/schemas.ts";
import { pageApi } from "#server/page-api.ts";
import { type PageProperties, queryOf } from "#ui/address.ts";
import { PageHeading } from "#ui/headings.tsx";

export const metadata = { title: "New experiment" };

export default async function LaunchPage(page: PageProperties): Promise<ReactNode> {
  const [{ api }, query] = await Promise.all([pageApi(), queryOf(page)]);
  const all = { limit: MOST_ITEMS };
  const [recipes, agents, datasets] = await Promise.all([
    api.recipes.list(all),
    api.agents.list(all),
    api.datasets.list(all),
  ]);
  const names = {
    agent: agents.items.map(({ name }) => name),
    dataset: datasets.items.map(({ name }) => name),
  };
  const forms = recipes.items.map((recipe) => ({
    ...recipe,
    settings: settingsOf(recipe.settings, names),
  }));

  // The address may fill in any of the recipe's settings.
  const recipe = forms.find(({ name }) => name === query.recipe) ?? forms[0];
  const given = Object.entries(query).filter(([key]) =>
    recipe?.settings.some(({ path }) => path.join() === key),
  );
  return (
    <>
      <PageHeading title="New experiment" parent={{ title: "Experiments", href: "/experiments" }}>
        A setting that you leave empty keeps its default.
      </PageHeading>
      <LaunchForm recipes={forms} start={{ recipe: recipe?.name, ...Object.fromEntries(given) }} />
    </>
  );
}
