import { findUserByReset } from "@tandem/db";
import { connection } from "next/server";
import type { ReactNode } from "react";
import { AccountForm } from "#features/accounts/account-form.tsx";
import { newPassword } from "#features/accounts/fields.ts";
import { SpentLink } from "#features/accounts/spent-link.tsx";
import { services } from "#server/services.ts";
import type { PageProperties } from "#ui/address.ts";
import { PageHeading } from "#ui/headings.tsx";

export const metadata = { title: "Set a new password" };

const fields = [newPassword("New password")];

export default async function ResetPage({
  params,
}: PageProperties<{ secret: string }>): Promise<ReactNode> {
  await connection();
  const { secret } = await params;
  const user = await findUserByReset(services().store.db, secret);
  if (!user) return <SpentLink>Ask an admin for another.</SpentLink>;
  return (
    <>
      <PageHeading title="Set a new password">
        For <span className="wrap-anywhere">{user.email}</span>. This signs you out everywhere else.
      </PageHeading>
      <AccountForm name="reset" given={{ secret }} fields={fields} submit="Set password" />
    </>
  );
}
