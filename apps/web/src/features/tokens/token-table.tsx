"use client";

import type { ReactNode } from "react";
import type { Api, ItemOf } from "#server/api/root.ts";
import { apiClient } from "#ui/api-client.ts";
import { Badge } from "#ui/badge.tsx";
import { Problems } from "#ui/field.tsx";
import { dateColumn, textColumn } from "#ui/list/common-columns.tsx";
import type { ListColumn } from "#ui/list/list-column.ts";
import { type ListPlace, WholeList } from "#ui/list/list-table.tsx";
import { Moment } from "#ui/moment.tsx";
import { RowButton } from "#ui/row-button.tsx";
import { useMutation } from "#ui/use-mutation.ts";

type Token = ItemOf<Api["tokens"]["list"]>;

const ALSO = " The tokens, invitations and reset links that it made stop working too.";

function expiry({ expiresAt }: Token): ReactNode {
  if (!expiresAt) return "Never";
  if (expiresAt <= new Date()) return <Badge tone="warn">Expired</Badge>;
  return <Moment at={expiresAt} as="date" />;
}

export function TokenTable({ tokens, ...place }: ListPlace & { tokens: Token[] }): ReactNode {
  const mutation = useMutation();
  const columns: ListColumn<Token>[] = [
    {
      ...textColumn("name", "Name", ({ name }: Token) => name),
      shown: "always",
      className: "font-medium",
    },
    {
      key: "scope",
      title: "Scope",
      value: ({ scope }) => scope,
      cell: ({ scope }) => <Badge>{scope}</Badge>,
    },
    textColumn("owner", "Owner", ({ owner }) => owner ?? "The lab"),
    dateColumn("Created", ({ createdAt }) => createdAt),
    {
      key: "lastUsedAt",
      title: "Last used",
      quantity: true,
      className: "text-muted",
      value: ({ lastUsedAt }) => lastUsedAt,
      cell: ({ lastUsedAt }) => (lastUsedAt ? <Moment at={lastUsedAt} /> : "Never"),
    },
    {
      key: "expiresAt",
      title: "Expires",
      quantity: true,
      className: "text-muted",
      value: ({ expiresAt }) => expiresAt,
      cell: expiry,
    },
    {
      key: "access",
      shown: "always",
      title: "Access",
      className: "text-right",
      cell: ({ id, name, scope }) => (
        <RowButton
          label="Revoke"
          subject={name}
          question={`Revoke “${name}”? Whatever uses it loses access at once.${scope === "full" ? ALSO : ""}`}
          mutation={mutation}
          change={() => apiClient.tokens.revoke.mutate({ id })}
        />
      ),
    },
  ];
  return (
    <>
      <Problems problems={mutation.problems} />
      <WholeList
        {...place}
        searches="tokens"
        name="API tokens"
        columns={columns}
        rows={tokens}
        keyOf={({ id }) => id}
      />
    </>
  );
}
