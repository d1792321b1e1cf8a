import type { ReactNode } from "react";
import { stringify } from "yaml";
import { loadExperiment } from "#features/run/load.ts";
import type { PageProperties } from "#ui/address.ts";
import { Section } from "#ui/headings.tsx";

export default async function SettingsPage({
  params,
}: PageProperties<{ id: string }>): Promise<ReactNode> {
  const { name, recipe, settings } = await loadExperiment((await params).id);
  return (
    <Section
      title="The experiment, with every default filled in"
      aside="To repeat it, save this and use tandem run"
    >
      <pre className="code">{stringify({ name, recipe, ...settings })}</pre>
    </Section>
  );
}
