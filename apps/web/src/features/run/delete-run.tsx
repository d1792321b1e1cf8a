"use client";

import { Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { Answer, Api } from "#server/api/root.ts";
import { apiClient } from "#ui/api-client.ts";
import { Dialog } from "#ui/dialog.tsx";
import { Facts } from "#ui/facts.tsx";
import { Problems } from "#ui/field.tsx";
import { counted } from "#ui/format.ts";
import { Lines } from "#ui/lines.tsx";
import { useAnswer } from "#ui/use-answer.ts";
import { useMutation } from "#ui/use-mutation.ts";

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

function DeleteDialog({ id, name, onClose }: Properties & { onClose(): void }): ReactNode {
  const { pending, problems, onSubmit } = useMutation();
  const deletion = useAnswer(id, () => apiClient.experiments.deletion.query({ id }));
  const remove = onSubmit(async () => {
    await apiClient.experiments.delete.mutate({ id });
    return { instead: "/experiments" };
  });
  return (
    <Dialog
      title={`Delete ${name}?`}
      decline="Keep it"
      onSubmit={remove}
      onClose={onClose}
      actions={
        <button
          type="submit"
          className="button border-bad text-bad"
          disabled={pending || !deletion.answer}
        >
          Delete the run
        </button>
      }
    >
      {deletion.answer && <Consequences {...deletion.answer} />}
      <p className="text-muted">To only take it off the list, archive it.</p>
      <Problems problems={[...deletion.problems, ...problems]} />
    </Dialog>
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
      {asking && <DeleteDialog {...run} onClose={() => setAsking(false)} />}
    </>
  );
}
