"use client";

import { type ReactNode, useState } from "react";
import type { Api, ItemOf } from "#server/api/root.ts";
import { apiClient } from "#ui/api-client.ts";
import { Badge } from "#ui/badge.tsx";
import { Problems } from "#ui/field.tsx";
import { dateColumn } from "#ui/list/common-columns.tsx";
import type { ListColumn } from "#ui/list/list-column.ts";
import { type ListPlace, WholeList } from "#ui/list/list-table.tsx";
import { Moment } from "#ui/moment.tsx";
import { Options } from "#ui/options.tsx";
import { RowButton } from "#ui/row-button.tsx";
import { ShownOnce } from "#ui/shown-once.tsx";
import { useMutation } from "#ui/use-mutation.ts";
import { roles } from "./roles.ts";

type Member = ItemOf<Api["members"]["list"]>;

export function MemberTable({
  members,
  me,
  ...place
}: ListPlace & { members: Member[]; me: string | null }): ReactNode {
  const mutation = useMutation();
  const [reset, setReset] = useState<{ name: string; url: string }>();

  function changeRole({ id }: Member, index: number): void {
    const role = roles[index]?.value;
    if (!role || (id === me && !confirm("Give up being an admin? Only an admin can undo it.")))
      return;
    mutation.run(() => apiClient.members.changeRole.mutate({ id, role }));
  }

  const columns: ListColumn<Member>[] = [
    {
      key: "name",
      title: "Name",
      shown: "always",
      value: ({ name, email }) => `${name} ${email}`,
      className: "font-medium",
      cell: ({ id, name, email }) => (
        <div className="wrap-anywhere whitespace-normal py-1.5">
          {name} {id === me && <Badge>you</Badge>}
          <p className="font-normal text-muted text-xs">{email}</p>
        </div>
      ),
    },
    {
      key: "role",
      title: "Role",
      value: ({ role }) => role,
      cell: (member) => (
        <select
          aria-label={`Role of ${member.name}`}
          className="input h-7 w-24"
          value={member.role}
          onChange={({ target }) => changeRole(member, target.selectedIndex)}
        >
          <Options options={roles} />
        </select>
      ),
    },
    {
      ...dateColumn("Joined", ({ createdAt }: Member) => createdAt),
      cell: ({ createdAt }) => <Moment at={createdAt} as="date" />,
    },
    {
      key: "access",
      title: "Access",
      shown: "always",
      className: "text-right",
      cell: ({ id, name }) => (
        <span className="inline-flex gap-1.5 py-1.5">
          <RowButton
            label="Reset password"
            subject={name}
            mutation={mutation}
            change={async () =>
              setReset({ name, url: (await apiClient.members.resetPassword.mutate({ id })).url })
            }
          />
          <RowButton
            label="Remove"
            subject={name}
            question={`Remove ${name}? Their sessions and tokens stop at once. Their work stays.`}
            mutation={mutation}
            change={() => apiClient.members.remove.mutate({ id })}
          />
        </span>
      ),
    },
  ];

  return (
    <>
      <WholeList
        {...place}
        searches="members"
        name="Members"
        columns={columns}
        rows={members}
        keyOf={({ id }) => id}
      />
      <Problems problems={mutation.problems} />
      {reset && (
        <ShownOnce text={reset.url}>
          Send this link to {reset.name}. It sets their password once, within a day.
        </ShownOnce>
      )}
    </>
  );
}
