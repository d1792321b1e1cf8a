import { isFinished } from "@tandem/core/experiments";
import { formatNames } from "@tandem/datasets";
import clsx from "clsx";
import type { ReactNode } from "react";
import { ArchiveLink, archivedIn } from "#features/assets/archive-link.tsx";
import { DatasetTable } from "#features/datasets/dataset-table.tsx";
import { ImportForm } from "#features/datasets/import-form.tsx";
import { ImportList } from "#features/datasets/import-list.tsx";
import { may } from "#server/auth/rights.ts";
import { allOf, openPage } from "#server/page-api.ts";
import type { PageProperties } from "#ui/address.ts";
import { AutoRefresh } from "#ui/auto-refresh.tsx";
import { EmptyState } from "#ui/empty-state.tsx";
import { PageHeading, Section } from "#ui/headings.tsx";

export const metadata = { title: "Datasets" };

export default async function DatasetsPage(page: PageProperties): Promise<ReactNode> {
  const { api, caller, query } = await openPage(page);
  // In this order, an import that has just left the first list is already in the second.
  const imports = (await api.imports.list({ limit: 30 })).items;
  const items = await allOf((request) => api.datasets.list({ ...request, ...archivedIn(query) }));
  const mayImport = may(caller.role, "import datasets");
  return (
    <>
      <AutoRefresh seconds={imports.every(({ status }) => isFinished(status)) ? 10 : 1} />
      <PageHeading title="Datasets">Recorded steps, to train on and to be scored on.</PageHeading>
      <div
        className={clsx(
          "grid items-start gap-6",
          mayImport && "lg:grid-cols-[minmax(0,1fr)_21rem]",
        )}
      >
        <div className="flex min-w-0 flex-col gap-5">
          <ImportList imports={imports} mayCancel={may(caller.role, "run experiments")} />
          <Section title="In this lab">
            <ArchiveLink path="/datasets" query={query} list={api.datasets.list} />
            {items.length > 0 ? (
              <DatasetTable path="/datasets" query={query} datasets={items} />
            ) : (
              <EmptyState title="No datasets yet">
                Import a benchmark or your own steps, or let the explore recipe record some.
              </EmptyState>
            )}
          </Section>
        </div>
        {mayImport && (
          <Section title="Import a dataset">
            <ImportForm formats={formatNames} />
          </Section>
        )}
      </div>
    </>
  );
}
