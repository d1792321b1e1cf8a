"use client";

import type { ReactNode } from "react";
import type { SiteView } from "#features/sites/view.ts";
import { apiClient } from "#ui/api-client.ts";
import { useForm } from "#ui/use-form.tsx";
import { useMutation } from "#ui/use-mutation.ts";
import { launch, teachingExperiment } from "./experiments.ts";

/** Trains an agent on all of a site's demonstrations. */
export function TeachForm({ site }: { site: SiteView }): ReactNode {
  const { pending, problems, onSubmit } = useMutation();
  const { values, field, otherProblems } = useForm({ name: site.name }, problems);
  const train = onSubmit(async () => {
    const dataset = await apiClient.demonstrations.gather.mutate({ id: site.id });
    return launch(teachingExperiment(values.name, dataset.name));
  });
  return (
    <form onSubmit={train} className="flex flex-col gap-3">
      {field("name", "Name of the agent", { required: true, maxLength: 100 })}
      {otherProblems()}
      <button type="submit" disabled={pending} className="button button-primary self-start">
        Train the agent
      </button>
    </form>
  );
}
