"use client";

import { Trash2 } from "lucide-react";
import { type ReactNode, useId, useRef, useState } from "react";
import type { Answer, Api } from "#server/api/root.ts";
import { apiClient, problemsFrom } from "#ui/api-client.ts";
import { Facts } from "#ui/facts.tsx";
import { Problems } from "#ui/field.tsx";
import { counted } from "#ui/format.ts";
import { useMutation } from "#ui/use-mutation.ts";

type Deletion = Answer<Api["experiments"]["deletion"]>;

function List({ lines }: { lines: (string | false)[] }): ReactNode {
  return (
    <ul className="flex flex-col gap-1">
      {lines.map((line) => line && <li key={line}>{line}</li>)}
    </ul>
  );
}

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
    <Facts facts={{ "Goes for good": <List lines={goes} />, Stays: <List lines={stays} /> }} />
  );
}

/** Says what would go with the run, and asks. */
export function DeleteRun({ id, name }: { id: string; name: string }): ReactNode {
  const { pending, problems, run } = useMutation();
  const [deletion, setDeletion] = useState<Deletion>();
  const [refusal, setRefusal] = useState<typeof problems>([]);
  const dialog = useRef<HTMLDialogElement>(null);
  const title = useId();

  function ask(): void {
    setDeletion(undefined);
    dialog.current?.showModal();
    apiClient.experiments.deletion
      .query({ id })
      .then(setDeletion, (error) => setRefusal(problemsFrom(error)));
  }
  const remove = (): void =>
    run(async () => {
      await apiClient.experiments.delete.mutate({ id });
      return "/experiments";
    });
  return (
    <>
      <button type="button" className="button px-2" title="Delete" onClick={ask}>
        <Trash2 size={14} />
      </button>
      <dialog
        ref={dialog}
        aria-labelledby={title}
        className="card m-auto w-lg max-w-[calc(100%-2rem)] border-edge bg-page p-5 text-ink backdrop:bg-[#0008]"
      >
        <form method="dialog" className="flex flex-col gap-4">
          <h2 id={title} className="wrap-anywhere font-semibold text-base">
            Delete {name}?
          </h2>
          {deletion && <Consequences {...deletion} />}
          <p className="text-muted">To only take it off the list, archive it.</p>
          <Problems problems={deletion ? problems : refusal} />
          <div className="flex justify-end gap-2">
            <button type="submit" className="button">
              Keep it
            </button>
            <button
              type="button"
              className="button border-bad text-bad"
              disabled={pending || !deletion}
              onClick={remove}
            >
              Delete the run
            </button>
          </div>
        </form>
      </dialog>
    </>
  );
}
