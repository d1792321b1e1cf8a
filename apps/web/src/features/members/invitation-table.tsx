"use client";

import type { ReactNode } from "react";
import type { Api, ItemOf } from "#server/api/root.ts";
import { apiClient } from "#ui/api-client.ts";
import { Problems } from "#ui/field.tsx";
import { label } from "#ui/format.ts";
import { Moment } from "#ui/moment.tsx";
import { RowButton } from "#ui/row-button.tsx";
import { type Column, Table } from "#ui/table.tsx";
import { useMutation } from "#ui/use-mutation.ts";

type Invitation = ItemOf<Api["invitations"]["list"]>;

export function InvitationTable({ invitations }: { invitations: Invitation[] }): ReactNode {
  const mutation = useMutation();
  const columns: Column<Invitation>[] = [
    {
      title: "For",
      className: "wrap-anywhere whitespace-normal font-medium",
      cell: ({ note }) => note ?? "Whoever has the link",
    },
    { title: "Role", cell: ({ role }) => label(role) },
    {
      title: "Works until",
      className: "text-muted max-sm:hidden",
      cell: ({ expiresAt }) => (expiresAt ? <Moment at={expiresAt} /> : "The lab's next start"),
    },
    {
      title: "Link",
      className: "text-right",
      cell: ({ id, note, role }) => (
        <RowButton
          label="Revoke"
          subject={note ?? `a new ${role}`}
          mutation={mutation}
          change={() => apiClient.invitations.revoke.mutate({ id })}
        />
      ),
    },
  ];
  return (
    <>
      <Problems problems={mutation.problems} />
      <Table name="Open invitations" columns={columns} rows={invitations} keyOf={({ id }) => id} />
    </>
  );
}
