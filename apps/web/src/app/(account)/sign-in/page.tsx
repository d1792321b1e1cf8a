import { hasAccounts } from "@tandem/db";
import { redirect } from "next/navigation";
import type { ReactNode } from "react";
import { AccountForm } from "#features/accounts/account-form.tsx";
import { currentPassword, emailField } from "#features/accounts/fields.ts";
import { NoticeLine } from "#features/accounts/notice-line.tsx";
import { ProviderButtons } from "#features/accounts/provider-buttons.tsx";
import { returnAddress } from "#server/auth/return-address.ts";
import { currentCaller } from "#server/page-api.ts";
import { services } from "#server/services.ts";
import { type PageProperties, queryOf } from "#ui/address.ts";
import { PageHeading } from "#ui/headings.tsx";

export const metadata = { title: "Sign in" };

const fields = [emailField, currentPassword("password", "Password")];

export default async function SignInPage(page: PageProperties): Promise<ReactNode> {
  const { next, notice } = await queryOf(page);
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
      <NoticeLine notice={notice} />
      <AccountForm name="sign-in" given={{ next }} fields={fields} submit="Sign in" />
      <ProviderButtons purpose="sign in" next={next} />
      <p className="text-muted text-xs">
        Forgot your password? Ask an admin for a reset link, or run{" "}
        <code className="whitespace-nowrap">tandem recover EMAIL</code> on the lab's machine.
      </p>
    </>
  );
}
