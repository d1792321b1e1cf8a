import type { ReactNode } from "react";
import { loadDataset } from "#features/datasets/load.ts";
import { protocolOptions } from "#features/submissions/protocol-options.ts";
import { SubmitForm } from "#features/submissions/submit-form.tsx";
import { pageApi } from "#server/page-api.ts";
import type { PageProperties } from "#ui/address.ts";
import { Section } from "#ui/headings.tsx";

const example = `{"episode": "e1", "index": 0,
 "action": {"type": "click", "point": [80, 34]}}`;

export default async function SubmitPage({
  params,
}: PageProperties<{ name: string }>): Promise<ReactNode> {
  const [{ caller }, { id, protocol, splits }] = await Promise.all([
    pageApi(),
    loadDataset(decodeURIComponent((await params).name)),
  ]);
  return (
    <div className="grid items-start gap-6 lg:grid-cols-[minmax(0,1fr)_24rem]">
      <SubmitForm
        dataset={{ id, protocol, splits: splits.map(({ name }) => name) }}
        protocols={protocolOptions}
        sender={caller.name}
      />
      <Section title="A prediction">
        <pre className="code">{example}</pre>
        <p className="text-muted">
          Write one to a line, or all in one JSON array. Points are pixels of the original
          screenshot. A step without a prediction counts as wrong, and keeps the result off the
          leaderboard.
        </p>
      </Section>
    </div>
  );
}
