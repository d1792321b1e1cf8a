import { hasAccounts } from "@tandem/db";
import { redirect } from "next/navigation";
import type { ReactNode } from "react";
import { AccountForm } from "#features/accounts/account-form.tsx";
import { enter } from "#features/accounts/actions.ts";
import { returnAddress } from "#server/auth/return-address.ts";
import { currentCaller } from "#server/page-api.ts";
import { services } from "#server/services.ts";
import { type PageProperties, queryOf } from "#ui/address.ts";
import { PageHeading } from "#ui/headings.tsx";

export const metadata = { title: "Sign in" };

const fields = [
  { name: "email", label: "Email", type: "email", autoComplete: "username" },
  { name: "password", label: "Password", type: "password", autoComplete: "current-password" },
];

export default async function SignInPage(page: PageProperties): Promise<ReactNode> {
  const { next } = await queryOf(page);
  if (await currentCaller()) redirect(returnAddress(next));
  if (!(await hasAccounts(services().store.db))) {
    return (
      <PageHeading title="This lab has no account yet">
        Create the first one with the link that the lab printed in the terminal when it started.
      </PageHeading>
    );
  }
  return (
    <>
      <PageHeading title="Sign in" />
      <AccountForm action={enter.bind(null, next)} fields={fields} submit="Sign in" />
    </>
  );
}
