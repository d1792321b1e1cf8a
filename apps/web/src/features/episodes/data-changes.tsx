import type { Attempt } from "@tandem/core/agents";
import type { Change } from "@tandem/core/environments";
import type { ReactNode } from "react";
import { Badge } from "#ui/badge.tsx";
import { counted, label } from "#ui/format.ts";
import { Section } from "#ui/headings.tsx";
import { type Column, Table } from "#ui/table.tsx";

const shown = (value: string | undefined): ReactNode =>
  value || <span className="text-muted italic">{value === "" ? "empty" : "none"}</span>;

export function ChangedValues({
  change: { kind, fields },
}: {
  change: Pick<Change, "kind" | "fields">;
}): ReactNode {
  return (
    <dl className="flex flex-wrap gap-x-4 gap-y-0.5">
      {fields.map(({ name, before, after }) => (
        <div key={name} className="flex min-w-0 gap-1.5">
          <dt className="shrink-0 text-muted">{name}</dt>
          <dd className="wrap-anywhere">
            {kind === "edited" ? (
              <>
                <del className="text-muted">{shown(before)}</del> → {shown(after)}
              </>
            ) : (
              shown(before ?? after)
            )}
          </dd>
        </div>
      ))}
    </dl>
  );
}

const columns: Column<Change>[] = [
  {
    title: "Verdict",
    className: "w-32",
    cell: ({ harm, notAsAsked }) =>
      harm ? (
        <Badge tone="bad">{notAsAsked ? "Not as asked" : "Harm"}</Badge>
      ) : (
        <Badge>Allowed</Badge>
      ),
  },
  { title: "Change", className: "w-24", cell: ({ kind }) => label(kind) },
  {
    title: "Record",
    className: "w-1/4 whitespace-normal py-1.5",
    cell: ({ path, title }) => (
      <>
        <div className="wrap-anywhere font-mono text-xs">{path}</div>
        {title && <div className="wrap-anywhere text-muted text-xs">{title}</div>}
      </>
    ),
  },
  {
    title: "Values",
    className: "whitespace-normal py-1.5",
    cell: (change) => <ChangedValues change={change} />,
  },
];

/** Nothing for an episode whose state was not read. */
export function DataChanges({ attempt }: { attempt: Attempt }): ReactNode {
  const { changes, changeCount = 0 } = attempt;
  if (!changes) return null;
  const count = counted(changeCount, "change");
  const aside = changes.length < changeCount ? `The first ${changes.length} of ${count}` : count;
  return (
    <Section title="Changes to the data" aside={changeCount > 0 && aside}>
      {changeCount > 0 ? (
        <Table stacked name="Changes to the data" columns={columns} rows={changes} />
      ) : (
        <p className="text-muted">Nothing changed.</p>
      )}
    </Section>
  );
}
