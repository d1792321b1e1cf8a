import { describeRule } from "@tandem/core/agents";
import type { ReactNode } from "react";
import { siteName } from "#features/rules/site-name.ts";
import type { Api, ItemOf } from "#server/api/root.ts";
import { Facts } from "#ui/facts.tsx";

export function GuidanceCard({
  guidance: { candidates, plannerWeight, rules, unsure },
}: {
  guidance: NonNullable<ItemOf<Api["agents"]["list"]>["guidance"]>;
}): ReactNode {
  return (
    <section aria-label="Guidance" className="card flex flex-col gap-3 p-4">
      <h2 className="font-semibold leading-8">Guidance</h2>
      <Facts
        facts={{
          Candidates: `The critic chooses among up to ${candidates} at each step`,
          ...(unsure && { Doubts: "The critic may accept what the planner is too unsure to do" }),
          Veto: "An action that the critic rejects sends no write",
          "Planner weight": `${plannerWeight}, beside the critic's 1`,
          Rules:
            rules.length === 0 ? (
              "None"
            ) : (
              <ul className="flex max-h-48 flex-col gap-1.5 overflow-y-auto">
                {[...rules.entries()].map(([position, rule]) => (
                  <li key={position}>
                    <span className="text-muted">{siteName(rule.site)}:</span> {describeRule(rule)}
                  </li>
                ))}
              </ul>
            ),
        }}
      />
    </section>
  );
}
