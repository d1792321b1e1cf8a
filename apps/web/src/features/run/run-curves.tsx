import { inReadingOrder } from "@tandem/core/experiments";
import type { ReactNode } from "react";
import { allOf, pageApi } from "#server/page-api.ts";
import { Filter } from "#ui/filter.tsx";
import { Section } from "#ui/headings.tsx";
import { CurveChart } from "./curve-chart.tsx";
import { scopeName } from "./scopes.ts";

interface Properties {
  id: string;
  scope: string;
  /** Those that have curves. */
  scopes: readonly string[];
}

export async function RunCurves({ id, scope, scopes }: Properties): Promise<ReactNode> {
  const { api } = await pageApi();
  const charts = await allOf((request) => api.curves.list({ id, scope, ...request }));
  const options = scopes.map((value) => ({ value, label: scopeName(value) }));
  return (
    <Section
      title="Curves"
      aside={
        scopes.some(Boolean) && (
          <Filter name="scope" label="Part of the run" options={options} current={scope} />
        )
      }
    >
      <div className="grid grid-cols-[repeat(auto-fit,minmax(min(19rem,100%),1fr))] gap-3">
        {inReadingOrder(charts).map((chart) => (
          <CurveChart key={scope + chart.title} chart={chart} />
        ))}
      </div>
    </Section>
  );
}
