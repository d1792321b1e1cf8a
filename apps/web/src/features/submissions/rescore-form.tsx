"use client";

import { type ReactNode, useState } from "react";
import { apiClient } from "#ui/api-client.ts";
import { Problems } from "#ui/field.tsx";
import { Options } from "#ui/options.tsx";
import { useMutation } from "#ui/use-mutation.ts";
import type { ProtocolOption } from "./protocol-options.ts";

interface Properties {
  result: string;
  protocols: readonly ProtocolOption[];
}

export function RescoreForm({ result, protocols }: Properties): ReactNode {
  const [name, setName] = useState("");
  const protocol = protocols.find((each) => each.name === name);
  const { pending, problems, onSubmit } = useMutation();

  const rescore = onSubmit(async () => {
    if (!protocol) return;
    const request = { id: result, protocol: protocol.name };
    return `/submissions/${(await apiClient.submissions.rescore.mutate(request)).id}`;
  });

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
          <Options options={protocols.map((each) => each.name)} />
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
