import type { ReactNode } from "react";
import { NewToken } from "#features/tokens/new-token.tsx";
import { TokenTable } from "#features/tokens/token-table.tsx";
import { may } from "#server/auth/rights.ts";
import { allOf, openPage, pageOrigin } from "#server/page-api.ts";
import type { PageProperties } from "#ui/address.ts";
import { EmptyState } from "#ui/empty-state.tsx";
import { PageHeading } from "#ui/headings.tsx";
import { TextLink } from "#ui/links.tsx";

export const metadata = { title: "API tokens" };

export default async function TokensPage(page: PageProperties): Promise<ReactNode> {
  const { api, caller, query } = await openPage(page);
  const tokens = await allOf(api.tokens.list);
  return (
    <>
      <PageHeading title="API tokens">
        A token lets a script or the command line act for you, within its scope. The routes are in
        the <TextLink href="/reference">API reference</TextLink>.
      </PageHeading>
      <NewToken origin={await pageOrigin()} mayWrite={may(caller.role, "run experiments")} />
      {tokens.length > 0 ? (
        <TokenTable path="/tokens" {...{ query, tokens }} />
      ) : (
        <EmptyState title="No tokens yet">Name one above to create it.</EmptyState>
      )}
    </>
  );
}
