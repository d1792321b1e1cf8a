import { dialectNames } from "@tandem/core/llm";
import type { ReactNode } from "react";
import { ArchiveLink, archivedIn } from "#features/assets/archive-link.tsx";
import { ModelTable } from "#features/models/model-table.tsx";
import { RegisterForm } from "#features/models/register-form.tsx";
import { may } from "#server/auth/rights.ts";
import { allOf, openPage } from "#server/page-api.ts";
import type { PageProperties } from "#ui/address.ts";
import { EmptyState } from "#ui/empty-state.tsx";
import { PageHeading, Section } from "#ui/headings.tsx";

export const metadata = { title: "Models" };

export default async function ModelsPage(page: PageProperties): Promise<ReactNode> {
  const { api, caller, query } = await openPage(page);
  // The API's list also holds the endpoints, which have a page of their own.
  const listOwn = async (filter: { archived?: "true" }) =>
    (await allOf((request) => api.models.list({ ...request, ...filter }))).filter(({ vlm }) => vlm);
  const models = await Promise.all(
    (await listOwn(archivedIn(query))).flatMap(({ versions }) =>
      versions.map(async ({ id }, index) => ({
        ...(await api.models.get({ id })),
        superseded: index > 0,
        hasOthers: versions.length > 1,
      })),
    ),
  );
  return (
    <>
      <PageHeading title="Models">
        Vision-language models and adapters from outside, to put in an agent or to train further.
      </PageHeading>
      <ArchiveLink
        path="/models"
        query={query}
        list={async ({ archived }) => ({ items: await listOwn({ archived }), nextCursor: null })}
      />
      {models.length > 0 ? (
        <ModelTable
          path="/models"
          query={query}
          models={models}
          mayChange={may(caller.role, "manage models")}
        />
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
