import { isFinished } from "@tandem/core/experiments";
import type { ConnectionCheck } from "@tandem/core/llm";
import Link from "next/link";
import type { ReactNode } from "react";
import { AutoRefresh } from "#ui/auto-refresh.tsx";
import { Badge, type Tone } from "#ui/badge.tsx";
import { EmptyState } from "#ui/empty-state.tsx";
import { Problems } from "#ui/field.tsx";
import { label } from "#ui/format.ts";
import { Section } from "#ui/headings.tsx";
import { Moment } from "#ui/moment.tsx";
import { type Column, Table } from "#ui/table.tsx";
import { CalibrationView } from "./calibration-view.tsx";
import type { EndpointView } from "./view.ts";

const tones: Record<ConnectionCheck["outcome"], Tone> = {
  passed: "good",
  note: "warn",
  failed: "bad",
};

const columns: Column<ConnectionCheck>[] = [
  { title: "Check", className: "font-medium", cell: ({ name }) => name },
  {
    title: "Outcome",
    cell: ({ outcome }) => <Badge tone={tones[outcome]}>{label(outcome)}</Badge>,
  },
  {
    title: "Found",
    className: "wrap-anywhere w-full whitespace-normal py-1.5",
    cell: ({ detail }) => detail,
  },
];

export function TestReport({ test }: Pick<EndpointView, "test">): ReactNode {
  if (!test || test.status === "cancelled") {
    return (
      <EmptyState title="Not tested as it is now">
        An admin's connection test finds what the server supports, and whether its points land where
        the dialect says. It takes about fifteen requests.
      </EmptyState>
    );
  }
  if (!isFinished(test.status)) {
    const follow = (
      <Link className="link" href={`/experiments/${test.id}`}>
        Follow or cancel it
      </Link>
    );
    return (
      <EmptyState
        title={test.status === "queued" ? "Waiting for a worker" : "Testing"}
        action={follow}
      >
        <AutoRefresh seconds={1} />
        The result appears here.
      </EmptyState>
    );
  }
  const { found, error, createdAt } = test;
  return (
    <>
      {found?.calibration && <CalibrationView calibration={found.calibration} />}
      <Section title="Connection" aside={<Moment at={createdAt} />}>
        {error && <Problems problems={[{ field: "", message: error }]} />}
        {found && (
          <Table name="Checks" columns={columns} rows={found.checks} keyOf={({ name }) => name} />
        )}
      </Section>
    </>
  );
}
