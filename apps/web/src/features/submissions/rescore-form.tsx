"use client";

import { type ReactNode, type SyntheticEvent, useState } from "react";
import { apiClient } from "#ui/api-client.ts";
import { Problems } from "#ui/field.tsx";
import { useMutation } from "#ui/use-mutation.ts";
import type { ProtocolOption } from "./protocol-options.ts";

interface Properties {
  result: string;
  protocols: readonly ProtocolOption[];
}

export function RescoreForm({ result, protocols }: Properties): ReactNode {
  const [name, setName] = useState("");
  const protocol = protocols.find((each) => each.name === name);
  const { pending, problems, run } = useMutation();

  function rescore(event: SyntheticEvent): void {
    event.preventDefault();
    if (!protocol) return;
    const request = { id: result, protocol: protocol.name };
    run(async () => `/submissions/${(await apiClient.submissions.rescore.mutate(request)).id}`);
  }

  return (
    <form onSubmit={rescore} className="flex flex-col gap-2">
      <div className="flex gap-2">
        <select
          aria-label="Protocol"
          className="input"
          value={name}
          onChange={({ target }) => setName(target.value)}
        >
          <option value="">Choose a protocol</option>
          {protocols.map((each) => (
            <option key={each.name}>{each.name}</option>
          ))}
        </select>
        <button type="submit" className="button" disabled={pending || !protocol}>
          Score
        </button>
      </div>
      <p className="text-muted text-xs">
        {protocol?.description ?? "The stored predictions make a new result. No model runs."}
      </p>
      <Problems problems={problems} />
    </form>
  );
}
