import { findInvitedRole } from "@tandem/db";
import type { ReactNode } from "react";
import { AccountForm } from "#features/accounts/account-form.tsx";
import { emailField, nameField, newPassword } from "#features/accounts/fields.ts";
import { NoticeLine } from "#features/accounts/notice-line.tsx";
import { ProviderButtons } from "#features/accounts/provider-buttons.tsx";
import { SpentLink } from "#features/accounts/spent-link.tsx";
import { services } from "#server/services.ts";
import { type PageProperties, queryOf } from "#ui/address.ts";
import { PageHeading } from "#ui/headings.tsx";

export const metadata = { title: "Create your account" };

const fields = [nameField, emailField, newPassword("Password")];

export default async function JoinPage(
  page: PageProperties<{ secret: string }>,
): Promise<ReactNode> {
  const [{ secret }, { notice }] = await Promise.all([page.params, queryOf(page)]);
  const role = await findInvitedRole(services().store.db, secret);
  if (!role) {
    return (
      <SpentLink>
        Ask an admin for another. A lab that has no admin prints one each time it starts.
      </SpentLink>
    );
  }
  return (
    <>
      <PageHeading title="Create your account">Your role in this lab will be {role}.</PageHeading>
      <NoticeLine notice={notice} />
      <AccountForm name="join" given={{ secret }} fields={fields} submit="Create account" />
      <ProviderButtons purpose="join" secret={secret} />
    </>
  );
}
