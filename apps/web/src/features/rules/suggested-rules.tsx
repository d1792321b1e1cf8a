import type { ReactNode } from "react";
import { may } from "#server/auth/rights.ts";
import { orRefusal, pageApi } from "#server/page-api.ts";
import type { Query } from "#ui/address.ts";
import { EmptyState } from "#ui/empty-state.tsx";
import { Section } from "#ui/headings.tsx";
import { TextLink } from "#ui/links.tsx";
import { Pager } from "#ui/pager.tsx";
import { SuggestionRow } from "./suggestion-row.tsx";

const SHOWN = 10;

export function SuggestedRulesPending(): ReactNode {
  return (
    <Section title="Suggested rules">
      <p role="status" className="card px-4 py-3 text-muted">
        Reading the lab's episodes…
      </p>
    </Section>
  );
}

export async function SuggestedRules({ query }: { query: Query }): Promise<ReactNode> {
  const { api, caller } = await pageApi();
  const dismissed = query.dismissed === "true" ? "true" : undefined;
  const answer = await orRefusal(
    api.ruleSuggestions.list({ dismissed, cursor: query.cursor, limit: SHOWN }),
  );
  // Only a cursor can be refused, and the rest of the page has been sent by now.
  const { items, nextCursor } = "refusal" in answer ? { items: [], nextCursor: null } : answer;
  const mayEdit = may(caller.role, "edit rules");
  return (
    <Section
      title={dismissed ? "Dismissed suggestions" : "Suggested rules"}
      aside={
        <TextLink scroll={false} href={dismissed ? "/rules" : "/rules?dismissed=true"}>
          {dismissed ? "Show the suggested" : "Show the dismissed"}
        </TextLink>
      }
    >
      {items.length > 0 ? (
        <ul className="card divide-y divide-line overflow-hidden">
          {items.map((each) => (
            <SuggestionRow key={each.id} suggestion={each} mayEdit={mayEdit} />
          ))}
        </ul>
      ) : query.cursor ? (
        <EmptyState title="No more on this page">The others are on the first page.</EmptyState>
      ) : dismissed ? (
        <EmptyState title="Nothing dismissed">
          A suggestion that is dismissed can be restored here.
        </EmptyState>
      ) : (
        <EmptyState title="Nothing to suggest">
          Rules are mined from episodes on training and validation seeds, never from a test.{" "}
          {mayEdit ? (
            <TextLink href="/experiments/new?recipe=evaluate">Evaluate an agent</TextLink>
          ) : (
            "A member can evaluate an agent"
          )}{" "}
          on seeds such as 0 to 19. A job needs five successes, and failures tell a rule from a
          habit.
        </EmptyState>
      )}
      <Pager path="/rules" query={query} nextCursor={nextCursor} scroll={false} />
    </Section>
  );
}
