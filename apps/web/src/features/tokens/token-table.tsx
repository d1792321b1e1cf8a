"use client";

import type { ReactNode } from "react";
import type { Api, ItemOf } from "#server/api/root.ts";
import { apiClient } from "#ui/api-client.ts";
import { Badge } from "#ui/badge.tsx";
import { Problems } from "#ui/field.tsx";
import { Moment } from "#ui/moment.tsx";
import { RowButton } from "#ui/row-button.tsx";
import { type Column, Table } from "#ui/table.tsx";
import { useMutation } from "#ui/use-mutation.ts";

type Token = ItemOf<Api["tokens"]["list"]>;

const ALSO = " The tokens, invitations and reset links that it made stop working too.";

function expiry({ expiresAt }: Token): ReactNode {
  if (!expiresAt) return "Never";
  if (expiresAt <= new Date()) return <Badge tone="warn">Expired</Badge>;
  return <Moment at={expiresAt} as="date" />;
}

export function TokenTable({ tokens }: { tokens: Token[] }): ReactNode {
  const mutation = useMutation();
  const columns: Column<Token>[] = [
    { title: "Name", className: "font-medium", cell: ({ name }) => name },
    { title: "Scope", cell: ({ scope }) => <Badge>{scope}</Badge> },
    { title: "Owner", className: "text-muted", cell: ({ owner }) => owner ?? "The lab" },
    { title: "Created", className: "text-muted", cell: (token) => <Moment at={token.createdAt} /> },
    {
      title: "Last used",
      className: "text-muted",
      cell: ({ lastUsedAt }) => (lastUsedAt ? <Moment at={lastUsedAt} /> : "Never"),
    },
    { title: "Expires", className: "text-muted", cell: expiry },
    {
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
      <Table name="API tokens" columns={columns} rows={tokens} keyOf={({ id }) => id} />
    </>
  );
}
