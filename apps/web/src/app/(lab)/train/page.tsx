import { isFinished } from "@tandem/core/experiments";
import { formatNames } from "@tandem/datasets";
import type { ReactNode } from "react";
import { ImportForm } from "#features/datasets/import-form.tsx";
import { ImportList } from "#features/datasets/import-list.tsx";
import { GuideStep } from "#features/guides/guide-step.tsx";
import { MembersOnly } from "#features/guides/members-only.tsx";
import { TrainForm } from "#features/guides/train-form.tsx";
import { may } from "#server/auth/rights.ts";
import { allOf, openPage } from "#server/page-api.ts";
import { datasetAddress, nameOrId, type PageProperties, withQuery } from "#ui/address.ts";
import { AutoRefresh } from "#ui/auto-refresh.tsx";
import { Filter } from "#ui/filter.tsx";
import { counted } from "#ui/format.ts";
import { PageHeading } from "#ui/headings.tsx";
import { TextLink } from "#ui/links.tsx";

export const metadata = { title: "Train on a dataset" };

export default async function TrainPage(page: PageProperties): Promise<ReactNode> {
  const { api, caller, query } = await openPage(page);
  if (!may(caller.role, "run experiments")) return <MembersOnly />;
  // In this order, an import that has just left the first list is already in the second.
  const imports = (await api.imports.list({ limit: 30 })).items;
  const [datasets, { workers }] = await Promise.all([allOf(api.datasets.list), api.queue.get()]);
  const [newest] = datasets.toSorted((a, b) => b.createdAt.getTime() - a.createdAt.getTime());
  const chosen = datasets.find(({ name }) => name === query.dataset) ?? newest;
  const splits = chosen ? (await api.datasets.get({ name: chosen.id })).splits : [];
  const hasElements = splits.some(({ statistics }) => statistics?.stepsWithElements);
  const fullForm = withQuery("/experiments/new", { recipe: "fine-tune", dataset: chosen?.name });
  return (
    <div className="flex max-w-2xl flex-col gap-4">
      {!imports.every(({ status }) => isFinished(status)) && <AutoRefresh seconds={1} />}
      <PageHeading title="Train on a dataset">
        A dataset is recorded steps: a screen, an instruction, and the action that was right.
      </PageHeading>
      <GuideStep number={1} title="Choose the dataset" isDone={chosen !== undefined}>
        {chosen && (
          <>
            <Filter
              name="dataset"
              label="Dataset"
              current={chosen.name}
              options={datasets.map(({ name }) => name)}
            />
            <p className="text-muted">
              {counted(chosen.steps, "step")} in {counted(chosen.episodes, "episode")}.{" "}
              {!splits.some(({ name }) => name === "validation") &&
                "It has no validation split, so the run will report no score. "}
              <TextLink href={`${datasetAddress(nameOrId(chosen))}/steps`}>See its steps</TextLink>
            </p>
          </>
        )}
        <ImportList imports={imports} mayCancel />
        <details key={datasets.length} open={!chosen}>
          <summary className="cursor-pointer font-medium">Import a dataset</summary>
          <p className="my-3 text-muted">
            Mind2Web, AndroidControl, Android in the Wild, GUI-Odyssey, ScreenSpot or Tandem's own
            format. With no data yet, <TextLink href="/teach">record your own</TextLink>.
          </p>
          <ImportForm formats={formatNames} />
        </details>
      </GuideStep>
      <GuideStep number={2} title="Choose what to train">
        {chosen ? (
          <TrainForm
            key={chosen.name}
            dataset={chosen.name}
            hasElements={hasElements}
            gpus={Math.max(0, ...workers.map(({ gpus }) => gpus.length))}
          />
        ) : (
          <p className="text-muted">Once the lab has a dataset.</p>
        )}
      </GuideStep>
      <p className="text-muted">
        For other methods and settings, use <TextLink href={fullForm}>the full form</TextLink>.
      </p>
    </div>
  );
}
