"use client";

import { Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { Answer, Api } from "#server/api/root.ts";
import { apiClient } from "#ui/api-client.ts";
import { DeleteDialog } from "#ui/delete-dialog.tsx";
import { Facts } from "#ui/facts.tsx";
import { counted } from "#ui/format.ts";
import { Lines } from "#ui/lines.tsx";
import { useAnswer } from "#ui/use-answer.ts";

type Deletion = Answer<Api["experiments"]["deletion"]>;

function Consequences({ removes, keeps }: Deletion): ReactNode {
  const ranked =
    removes.rankedResults > 0
      ? `, of which ${removes.rankedResults} can rank on a leaderboard`
      : "";
  const goes = [
    "Its log, curves and reports",
    removes.results > 0 && counted(removes.results, "result") + ranked,
    removes.stages > 0 &&
      `${counted(removes.stages, "stage")} that no other run uses, with any stored replies and costs`,
    removes.episodes > 0 && counted(removes.episodes, "episode"),
  ];
  const stays = [
    keeps.agents.length > 0 && `Its agents, with their lineage: ${keeps.agents.join(", ")}`,
    "Every model and dataset, and all that belongs to other runs",
    keeps.stages > 0 && `${counted(keeps.stages, "stage")} that made those, or that others share`,
  ];
  return (
    <Facts facts={{ "Goes for good": <Lines lines={goes} />, Stays: <Lines lines={stays} /> }} />
  );
}

interface Properties {
  id: string;
  name: string;
}

function DeleteRunDialog({ id, name, onClose }: Properties & { onClose(): void }): ReactNode {
  const { answer, problems } = useAnswer(id, () => apiClient.experiments.deletion.query({ id }));
  async function remove(): Promise<unknown> {
    await apiClient.experiments.delete.mutate({ id });
    return { instead: "/experiments" };
  }
  return (
    <DeleteDialog
      noun="run"
      isAllowed={answer !== undefined}
      {...{ name, problems, remove, onClose }}
    >
      {answer && <Consequences {...answer} />}
      <p className="text-muted">To only take it off the list, archive it.</p>
    </DeleteDialog>
  );
}

/** Says what would go with the run, and asks. */
export function DeleteRun(run: Properties): ReactNode {
  const [asking, setAsking] = useState(false);
  return (
    <>
      <button type="button" className="button px-2" title="Delete" onClick={() => setAsking(true)}>
        <Trash2 size={14} />
      </button>
      {asking && <DeleteRunDialog {...run} onClose={() => setAsking(false)} />}
    </>
  );
}
