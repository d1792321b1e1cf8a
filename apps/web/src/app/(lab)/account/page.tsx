import { findUser, listIssuers } from "@tandem/db";
import { notFound } from "next/navigation";
import type { ReactNode } from "react";
import { AccountForm } from "#features/accounts/account-form.tsx";
import { currentPassword, newPassword } from "#features/accounts/fields.ts";
import { NoticeLine } from "#features/accounts/notice-line.tsx";
import { outsideProviders } from "#server/auth/providers.ts";
import { openPage } from "#server/page-api.ts";
import { services } from "#server/services.ts";
import type { PageProperties } from "#ui/address.ts";
import { Facts } from "#ui/facts.tsx";
import { PageHeading, Section } from "#ui/headings.tsx";

export const metadata = { title: "Your account" };

export default async function AccountPage(page: PageProperties): Promise<ReactNode> {
  const {
    caller,
    query: { notice },
  } = await openPage(page);
  const { store, environment } = services();
  const user = caller.token ? undefined : await findUser(store.db, caller.id);
  if (!user) notFound();
  const issuers = await listIssuers(store.db, user.id);
  const proof = user.passwordHash ? [currentPassword("current", "Current password")] : [];
  return (
    <div className="flex max-w-md flex-col gap-5">
      <PageHeading title="Your account" />
      <NoticeLine notice={notice} />
      <Facts facts={{ Name: user.name, Email: user.email, Role: user.role }} />
      <Section title="Password" aside="A new one ends your other sessions">
        <div className="card p-4">
          <AccountForm
            name="password"
            fields={[...proof, newPassword("New password")]}
            submit={user.passwordHash ? "Change password" : "Set password"}
          />
        </div>
      </Section>
      {outsideProviders(environment).map(({ id, name, issuer }) => {
        const connected = issuers.includes(issuer);
        return (
          <Section
            key={id}
            title={`Signing in with ${name}`}
            aside={connected ? "Connected" : "Not connected"}
          >
            <AccountForm
              name={connected ? "disconnect" : "outside"}
              given={{ provider: id, purpose: "connect" }}
              submit={`${connected ? "Disconnect" : "Connect"} ${name}`}
            />
          </Section>
        );
      })}
    </div>
  );
}
