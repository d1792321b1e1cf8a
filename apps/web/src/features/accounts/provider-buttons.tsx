import type { ReactNode } from "react";
import { outsideProviders } from "#server/auth/providers.ts";
import { services } from "#server/services.ts";
import { AccountForm } from "./account-form.tsx";

type Properties = { purpose: "sign in"; next?: string } | { purpose: "join"; secret: string };

/** The other ways in, if the lab has any. */
export function ProviderButtons(detour: Properties): ReactNode {
  const providers = outsideProviders(services().environment);
  if (providers.length === 0) return null;
  return (
    <div className="flex flex-col gap-2 border-line border-t pt-5">
      {providers.map(({ id, name }) => (
        <AccountForm
          key={id}
          name="outside"
          given={{ ...detour, provider: id }}
          submit={`Continue with ${name}`}
        />
      ))}
    </div>
  );
}
