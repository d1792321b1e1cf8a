import type { ReactNode } from "react";
import type { Api, ItemOf } from "#server/api/root.ts";
import { Moment } from "#ui/moment.tsx";
import { type Column, Table } from "#ui/table.tsx";
import { RevokeButton } from "./revoke-button.tsx";

type Token = ItemOf<Api["tokens"]["list"]>;

const columns: Column<Token>[] = [
  { title: "Name", className: "font-medium", cell: ({ name }) => name },
  { title: "Role", cell: ({ role }) => role },
  { title: "Owner", className: "text-muted", cell: ({ userId }) => (userId ? "You" : "The lab") },
  { title: "Created", className: "text-muted", cell: ({ createdAt }) => <Moment at={createdAt} /> },
  {
    title: "Last used",
    className: "text-muted",
    cell: ({ lastUsedAt }) => (lastUsedAt ? <Moment at={lastUsedAt} /> : "Never"),
  },
  {
    title: "Access",
    className: "text-right",
    cell: ({ id, name }) => <RevokeButton id={id} name={name} />,
  },
];

export function TokenTable({ tokens }: { tokens: Token[] }): ReactNode {
  return <Table name="API tokens" columns={columns} rows={tokens} keyOf={({ id }) => id} />;
}
