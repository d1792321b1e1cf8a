"use client";

import { isFinished, type Status } from "@tandem/core/experiments";
import { Play, Square } from "lucide-react";
import type { ReactNode } from "react";
import { apiClient } from "#ui/api-client.ts";
import { Problems } from "#ui/field.tsx";
import { useMutation } from "#ui/use-mutation.ts";

export function RunActions({
  id,
  status,
  recipe,
}: {
  id: string;
  status: Status;
  recipe: string;
}): ReactNode {
  const { pending, problems, run } = useMutation();
  // An import's files are gone once it ends, so it cannot resume.
  if (status === "succeeded" || (recipe === "import" && isFinished(status))) return null;
  const { title, Icon, procedure } =
    status === "failed" || status === "cancelled"
      ? { title: "Resume", Icon: Play, procedure: apiClient.experiments.resume }
      : { title: "Cancel", Icon: Square, procedure: apiClient.experiments.cancel };
  return (
    <>
      <Problems problems={problems} />
      <button
        type="button"
        className="button"
        title={recipe === "import" ? "Nothing of it is kept" : "Finished stages are kept"}
        disabled={pending}
        onClick={() => run(() => procedure.mutate({ id }))}
      >
        <Icon size={12} />
        {title}
      </button>
    </>
  );
}
