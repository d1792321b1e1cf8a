import type { ReactNode } from "react";
import { NewToken } from "#features/tokens/new-token.tsx";
import { TokenTable } from "#features/tokens/token-table.tsx";
import { found, pageApi } from "#server/page-api.ts";
import { services } from "#server/services.ts";
import { type PageProperties, queryOf } from "#ui/address.ts";
import { EmptyState } from "#ui/empty-state.tsx";
import { PageHeading } from "#ui/headings.tsx";
import { Pager } from "#ui/pager.tsx";

export const metadata = { title: "API tokens" };

export default async function TokensPage(page: PageProperties): Promise<ReactNode> {
  const [{ api }, query] = await Promise.all([pageApi(), queryOf(page)]);
  const { items, nextCursor } = await found(api.tokens.list({ cursor: query.cursor }));
  return (
    <>
      <PageHeading title="API tokens">
        A token lets a script or the command line do all that you can. The routes are in the{" "}
        <a className="link" href="/api/v1/openapi.json">
          OpenAPI document
        </a>
        .
      </PageHeading>
      <NewToken publicUrl={services().environment.TANDEM_PUBLIC_URL} />
      {items.length > 0 ? (
        <TokenTable tokens={items} />
      ) : (
        <EmptyState title="No tokens yet">Name one above to create it.</EmptyState>
      )}
      <Pager path="/tokens" query={query} nextCursor={nextCursor} />
    </>
  );
}
