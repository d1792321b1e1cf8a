import type { Metadata } from "next";
import type { ReactNode } from "react";
import { AssetActions } from "#features/assets/asset-actions.tsx";
import { loadDataset } from "#features/datasets/load.ts";
import { LaunchLink } from "#features/experiments/launch-link.tsx";
import { VersionLinks } from "#features/names/version-links.tsx";
import { shortId } from "#features/results/board-names.ts";
import { may } from "#server/auth/rights.ts";
import { pageApi } from "#server/page-api.ts";
import { datasetAddress } from "#ui/address.ts";
import { Badge } from "#ui/badge.tsx";
import { counted } from "#ui/format.ts";
import { PageHeading } from "#ui/headings.tsx";
import { Moment } from "#ui/moment.tsx";
import { Tabs } from "#ui/tabs.tsx";

interface Properties {
  params: Promise<{ name: string }>;
  children: ReactNode;
}

// Next decodes the parameters for metadata, and not for a layout or a page.
export async function generateMetadata({ params }: Properties): Promise<Metadata> {
  return { title: (await loadDataset((await params).name)).name };
}

export default async function DatasetLayout({ params, children }: Properties): Promise<ReactNode> {
  // A name or an id: the name may since have passed to another dataset.
  const reference = decodeURIComponent((await params).name);
  const [{ caller }, dataset] = await Promise.all([pageApi(), loadDataset(reference)]);
  const { id, name, origin, protocol, episodes, steps, createdAt, versions, archived } = dataset;
  const tabs = {
    Overview: "",
    Steps: "/steps",
    ...(may(caller.role, "submit predictions") && { "Submit predictions": "/submit" }),
  };
  return (
    <>
      <PageHeading
        title={name}
        parent={{ title: "Datasets", href: "/datasets" }}
        badge={
          <>
            <Badge>{shortId(id)}</Badge>
            {archived && <Badge>Archived</Badge>}
          </>
        }
        actions={
          <>
            {versions.length > 0 && (
              <AssetActions
                kind="dataset"
                list="/datasets"
                {...{ name, archived }}
                version={
                  versions.length > 1
                    ? versions.find((each) => each.id === id)?.reference
                    : undefined
                }
              />
            )}
            <LaunchLink settings={{ recipe: "evaluate", dataset: reference }}>
              Evaluate an agent
            </LaunchLink>
          </>
        }
      >
        {counted(steps, "step")} in {counted(episodes, "episode")} · from {origin} · protocol{" "}
        {protocol} · <Moment at={createdAt} />
        {versions.length > 1 && " · other versions: "}
        <VersionLinks versions={versions} shown={id} addressOf={datasetAddress} />
      </PageHeading>
      <Tabs name="Dataset" base={datasetAddress(reference)} paths={tabs} />
      {children}
    </>
  );
}
