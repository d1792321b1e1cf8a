import { notFound } from "next/navigation";
import type { ReactNode } from "react";
import { loadTopics } from "#features/reference/load.ts";
import { OperationCard } from "#features/reference/operation-card.tsx";
import type { PageProperties } from "#ui/address.ts";
import { label } from "#ui/format.ts";
import { PageHeading } from "#ui/headings.tsx";

export const metadata = { title: "API reference" };

export default async function TopicPage({
  params,
}: PageProperties<{ topic: string }>): Promise<ReactNode> {
  const { topic } = await params;
  const operations = (await loadTopics()).get(topic) ?? notFound();
  return (
    <>
      <PageHeading title={label(topic)} parent={{ title: "API reference", href: "/reference" }} />
      {operations.map((operation) => (
        <OperationCard key={operation.anchor} operation={operation} />
      ))}
    </>
  );
}
