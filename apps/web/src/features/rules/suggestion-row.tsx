"use client";

import type { ReactNode } from "react";
import type { Api, ItemOf } from "#server/api/root.ts";
import { apiClient } from "#ui/api-client.ts";
import { MutationButton } from "#ui/mutation-button.tsx";
import { SuggestionEvidence } from "./suggestion-evidence.tsx";

interface Properties {
  suggestion: ItemOf<Api["ruleSuggestions"]["list"]>;
  mayEdit: boolean;
}

export function SuggestionRow({ suggestion, mayEdit }: Properties): ReactNode {
  const { id, rule, description, evidence, dismissedBy } = suggestion;
  const button = (verb: "accept" | "dismiss" | "restore", title: string): ReactNode => (
    <MutationButton
      className="button h-6 px-2 text-xs"
      change={() => apiClient.ruleSuggestions[verb].mutate({ id })}
    >
      {title}
    </MutationButton>
  );
  return (
    <li className="flex flex-col items-start gap-2 px-4 py-3 sm:flex-row sm:gap-4">
      <div className="flex min-w-0 flex-1 flex-col gap-1">
        <p className="wrap-anywhere font-medium">{description}</p>
        <SuggestionEvidence rule={rule} evidence={evidence} />
        {dismissedBy !== null && (
          <p className="wrap-anywhere text-muted text-xs">Dismissed by {dismissedBy}</p>
        )}
      </div>
      {mayEdit && (
        <div className="flex flex-wrap justify-end gap-2 sm:max-w-60">
          {dismissedBy === null ? (
            <>
              {button("accept", "Accept")}
              {button("dismiss", "Dismiss")}
            </>
          ) : (
            button("restore", "Restore")
          )}
        </div>
      )}
    </li>
  );
}
