import { dialectNames } from "@tandem/core/llm";
import type { ReactNode } from "react";
import { ModelTable } from "#features/models/model-table.tsx";
import { RegisterForm } from "#features/models/register-form.tsx";
import { may } from "#server/auth/rights.ts";
import { allOf, pageApi } from "#server/page-api.ts";
import { EmptyState } from "#ui/empty-state.tsx";
import { PageHeading, Section } from "#ui/headings.tsx";

export const metadata = { title: "Models" };

export default async function ModelsPage(): Promise<ReactNode> {
  const { api, caller } = await pageApi();
  const named = (await allOf(api.models.list)).filter(({ vlm }) => vlm);
  const models = await Promise.all(
    named.flatMap((model) =>
      model.versions.map(async ({ id }) =>
        id === model.id ? model : { ...(await api.models.get({ id })), superseded: true },
      ),
    ),
  );
  return (
    <>
      <PageHeading title="Models">
        Vision-language models and adapters from outside, to put in an agent or to train further.
      </PageHeading>
      {models.length > 0 ? (
        <ModelTable models={models} />
      ) : (
        <EmptyState title="No models registered">
          Register an adapter that was trained elsewhere, or a base model to use as it is. Those
          that this lab trains are on their agents' pages.
        </EmptyState>
      )}
      {may(caller.role, "run experiments") && (
        <Section title="Register a model">
          <RegisterForm dialects={dialectNames} />
        </Section>
      )}
    </>
  );
}
