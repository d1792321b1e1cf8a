import { isFinished, type Status } from "@tandem/core/experiments";
import { type Budget, formatDollars } from "@tandem/core/llm";
import Link from "next/link";
import type { ReactNode } from "react";
import type { Answer, Api } from "#server/api/root.ts";
import { may } from "#server/auth/rights.ts";
import { pageApi } from "#server/page-api.ts";
import { counted, wholeNumber } from "#ui/format.ts";
import { Section } from "#ui/headings.tsx";
import { type Column, Table } from "#ui/table.tsx";
import { BudgetForm } from "./budget-form.tsx";
import { figure } from "./figure-column.ts";
import { endpointAddress } from "./view.ts";

type Row = Answer<Api["usage"]["get"]>["stages"][number];

const columns: Column<Row>[] = [
  { title: "Stage", className: "whitespace-normal", cell: ({ title }) => title },
  {
    title: "Endpoint",
    cell: ({ endpoint }) =>
      endpoint && (
        <Link className="link" href={endpointAddress(endpoint)}>
          {endpoint}
        </Link>
      ),
  },
  figure("Calls", ({ calls }) => wholeNumber(calls)),
  figure("Tokens read", ({ promptTokens }) => wholeNumber(promptTokens)),
  figure("Written", ({ completionTokens }) => wholeNumber(completionTokens)),
  figure("A call", ({ calls, seconds }) => (calls > 0 ? `${(seconds / calls).toFixed(2)} s` : "–")),
  figure("Cost", ({ cost }) => (cost === null ? "–" : formatDollars(cost))),
];

function against(budget: Budget, spent: { dollars: number | null; tokens: number }): string {
  const of = (limit: string | 0 | undefined): string => (limit ? ` of ${limit}` : "");
  const tokens = `${wholeNumber(spent.tokens)}${of(budget.tokens && wholeNumber(budget.tokens))} tokens`;
  if (spent.dollars === null) return tokens;
  return `${formatDollars(spent.dollars)}${of(budget.dollars && formatDollars(budget.dollars))} · ${tokens}`;
}

/** What a run has used of endpoints, and its budget. Nothing for a run that uses none. */
export async function RunUsage({
  run,
}: {
  run: { id: string; status: Status; settings: object };
}): Promise<ReactNode> {
  const { id, status, settings } = run;
  const { api, caller } = await pageApi();
  const { total, budget, variants, stages } = await api.usage.get({ id });
  const isLimited = Object.keys(budget).length > 0 || variants.length > 0;
  if (stages.length === 0 && !(isLimited && status === "failed")) return null;

  const tokens = total.promptTokens + total.completionTokens;
  const summary = [
    against(budget, { dollars: total.cost, tokens }),
    total.reused > 0 && `${counted(total.reused, "answer")} reused at no cost`,
  ];
  const maySet =
    status !== "succeeded" && "budget" in settings && may(caller.role, "run experiments");
  const lastFailure = stages.findLast((stage) => stage.lastFailure)?.lastFailure;
  return (
    <Section title="Endpoints" aside={summary.filter(Boolean).join(" · ")}>
      {stages.length > 0 && (
        <Table
          stacked
          name="Use of endpoints"
          columns={columns}
          rows={stages}
          keyOf={(row) => row.stageKey + row.modelId}
        />
      )}
      {total.failures > 0 && (
        <p className="wrap-anywhere rounded-md bg-warn/10 px-3 py-2 text-warn">
          Servers failed {counted(total.failures, "time")}, which does not count against the agent.
          The last: {lastFailure}
        </p>
      )}
      {maySet && <BudgetForm id={id} budget={budget} stopped={isFinished(status)} />}
      {variants.map(({ variant, budget: own, spent }) => (
        <div key={variant} className="card flex flex-col gap-2 p-3">
          <p>
            <span className="font-medium">Variant {variant}</span>{" "}
            <span className="text-muted">{against(own, spent)}</span>
          </p>
          {maySet && (
            <BudgetForm id={id} variant={variant} budget={own} stopped={isFinished(status)} />
          )}
        </div>
      ))}
    </Section>
  );
}
