"use client";

import { isFinished, type Status } from "@tandem/core/experiments";
import { Archive, ArchiveRestore, Play, Square } from "lucide-react";
import type { ReactNode } from "react";
import { apiClient } from "#ui/api-client.ts";
import { MutationButton } from "#ui/mutation-button.tsx";

export function RunActions({
  id,
  status,
  recipe,
}: {
  id: string;
  status: Status;
  recipe: string;
}): ReactNode {
  // An import's files are gone once it ends, so it cannot resume.
  if (status === "succeeded" || (recipe === "import" && isFinished(status))) return null;
  const { title, Icon, procedure } =
    status === "failed" || status === "cancelled"
      ? { title: "Resume", Icon: Play, procedure: apiClient.experiments.resume }
      : { title: "Cancel", Icon: Square, procedure: apiClient.experiments.cancel };
  return (
    <MutationButton
      title={recipe === "import" ? "Nothing of it is kept" : "Finished stages are kept"}
      change={() => procedure.mutate({ id })}
    >
      <Icon size={12} />
      {title}
    </MutationButton>
  );
}

export function ArchiveButton({ id, archived }: { id: string; archived: boolean }): ReactNode {
  const { archive, restore } = apiClient.runNotes;
  const Icon = archived ? ArchiveRestore : Archive;
  return (
    <MutationButton
      title={archived ? "Puts it back on the list" : "Takes it off the list, and keeps all of it"}
      change={() => (archived ? restore : archive).mutate({ id })}
    >
      <Icon size={13} className="max-sm:hidden" />
      {archived ? "Restore" : "Archive"}
    </MutationButton>
  );
}
