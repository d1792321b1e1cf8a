import type { ReactNode } from "react";
import { InvitationTable } from "#features/members/invitation-table.tsx";
import { InviteForm } from "#features/members/invite-form.tsx";
import { MemberTable } from "#features/members/member-table.tsx";
import { may } from "#server/auth/rights.ts";
import { allOf, openPage } from "#server/page-api.ts";
import type { PageProperties } from "#ui/address.ts";
import { EmptyState } from "#ui/empty-state.tsx";
import { PageHeading, Section } from "#ui/headings.tsx";

export const metadata = { title: "Members" };

export default async function MembersPage(page: PageProperties): Promise<ReactNode> {
  const { api, caller, query } = await openPage(page);
  if (!may(caller.role, "manage members")) {
    return (
      <>
        <PageHeading title="Members" />
        <EmptyState title="Only admins manage members">
          Ask one to invite someone, change a role or reset a password.
        </EmptyState>
      </>
    );
  }
  const [members, invitations] = await Promise.all([
    allOf(api.members.list),
    allOf(api.invitations.list),
  ]);
  return (
    <>
      <PageHeading title="Members">
        Viewers read. Members also launch, import and submit. Admins also manage the lab.
      </PageHeading>
      <MemberTable path="/members" {...{ query, members }} me={caller.userId} />
      <Section title="Invitations" aside="A link creates one account, within seven days">
        <div className="flex flex-col gap-3">
          <InviteForm />
          {invitations.length > 0 && <InvitationTable invitations={invitations} />}
        </div>
      </Section>
    </>
  );
}
