import type { ReactNode } from "react";
import { loadExperiment } from "#features/run/load.ts";
import { Repeat } from "#features/run/repeat.tsx";
import { found, openPage } from "#server/page-api.ts";
import type { PageProperties } from "#ui/address.ts";
import { Section } from "#ui/headings.tsx";

export default async function SettingsPage(
  page: PageProperties<{ id: string }>,
): Promise<ReactNode> {
  const { api, id } = await openPage(page);
  const [{ software }, experiment] = await Promise.all([
    loadExperiment(id),
    found(api.experiments.document({ id, form: "exact" })),
  ]);
  return (
    <Section title="To repeat this run">
      <Repeat experiment={experiment} software={software} />
    </Section>
  );
}
