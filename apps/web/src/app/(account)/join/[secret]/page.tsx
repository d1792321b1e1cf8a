import { findInvitedRole } from "@tandem/db";
import Link from "next/link";
import { connection } from "next/server";
import type { ReactNode } from "react";
import { AccountForm } from "#features/accounts/account-form.tsx";
import { join } from "#features/accounts/actions.ts";
import { services } from "#server/services.ts";
import type { PageProperties } from "#ui/address.ts";
import { PageHeading } from "#ui/headings.tsx";

export const metadata = { title: "Create your account" };

const fields = [
  { name: "name", label: "Name", type: "text", autoComplete: "name" },
  { name: "email", label: "Email", type: "email", autoComplete: "username" },
  {
    name: "password",
    label: "Password",
    type: "password",
    autoComplete: "new-password",
    help: "At least 8 characters.",
  },
];

export default async function JoinPage({
  params,
}: PageProperties<{ secret: string }>): Promise<ReactNode> {
  await connection();
  const { secret } = await params;
  const role = await findInvitedRole(services().store.db, secret);
  if (!role) {
    return (
      <PageHeading title="This link no longer works">
        A link creates one account, and each start of an empty lab prints a new one. Use the newest
        link, or{" "}
        <Link className="link" href="/sign-in">
          sign in
        </Link>
        .
      </PageHeading>
    );
  }
  return (
    <>
      <PageHeading title="Create your account">Your role in this lab will be {role}.</PageHeading>
      <AccountForm action={join.bind(null, secret)} fields={fields} submit="Create account" />
    </>
  );
}
