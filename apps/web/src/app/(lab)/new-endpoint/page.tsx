import { notFound } from "next/navigation";
import type { ReactNode } from "react";
import { EndpointForm } from "#features/endpoints/endpoint-form.tsx";
import { may } from "#server/auth/rights.ts";
import { pageApi } from "#server/page-api.ts";
import { PageHeading } from "#ui/headings.tsx";

export const metadata = { title: "New endpoint" };

export default async function NewEndpointPage(): Promise<ReactNode> {
  const { caller } = await pageApi();
  if (!may(caller.role, "manage endpoints")) notFound();
  return (
    <>
      <PageHeading title="New endpoint" parent={{ title: "Endpoints", href: "/endpoints" }}>
        If you do not know the model's dialect, the connection test will name it.
      </PageHeading>
      <EndpointForm />
    </>
  );
}
