"use client";

import type { Status } from "@tandem/core/lab";
import { Play, Square } from "lucide-react";
import type { ReactNode } from "react";
import { apiClient } from "#ui/api-client.ts";
import { Problems } from "#ui/field.tsx";
import { useMutation } from "#ui/use-mutation.ts";

export function RunActions({ id, status }: { id: string; status: Status }): ReactNode {
  const { pending, problems, run } = useMutation();
  if (status === "succeeded") return null;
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
        title="Finished stages are kept"
        disabled={pending}
        onClick={() => run(() => procedure.mutate({ id }))}
      >
        <Icon size={12} />
        {title}
      </button>
    </>
  );
}
