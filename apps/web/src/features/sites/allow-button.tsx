"use client";

import type { ReactNode } from "react";
import { apiClient } from "#ui/api-client.ts";
import { Problems } from "#ui/field.tsx";
import { RowButton } from "#ui/row-button.tsx";
import { useMutation } from "#ui/use-mutation.ts";
import type { SiteView } from "./view.ts";

export function AllowButton({ site, origin }: { site: SiteView; origin: string }): ReactNode {
  const mutation = useMutation();
  const origins = [...site.origins, origin];
  return (
    <>
      <RowButton
        label="Allow"
        subject={origin}
        question={`Let the browser reach ${origin} from “${site.name}”?`}
        mutation={mutation}
        change={() => apiClient.sites.change.mutate({ id: site.id, origins })}
      />
      <Problems problems={mutation.problems} />
    </>
  );
}
