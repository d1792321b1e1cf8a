import type { Problem } from "@tandem/core/common";
import { useRouter } from "next/navigation";
import { useEffect, useEffectEvent, useRef, useState } from "react";
import { apiClient, isConflict, problemsFrom } from "#ui/api-client.ts";
import {
  BATCH_CASES,
  type CaseFilter,
  loadCases,
  type ReviewCase,
  type SavedCase,
  type SeenCase,
  saveAnswer,
} from "./load-cases.ts";

export interface Queue {
  /** Those that the reader has answered or skipped, in order. */
  passed: readonly ReviewCase[];
  /** The one to show, then those that are ready after it. */
  ahead: readonly ReviewCase[];
  /** Whether the lab has more than these. */
  hasMore: boolean;
  problems: readonly Problem[];
  /** Null opens the case again. */
  answer(right: boolean | null): void;
  skip(): void;
  undo(): void;
}

/** Walks through cases without waiting for the lab: they load ahead, and answers save behind. */
export function useQueue(filter: CaseFilter): Queue {
  const router = useRouter();
  const [loaded, setLoaded] = useState<{ cases: ReviewCase[]; nextCursor?: string | null }>({
    cases: [],
  });
  // For each case passed, the answer that it had before.
  const [trail, setTrail] = useState<(boolean | null)[]>([]);
  const [problems, setProblems] = useState<Problem[]>([]);
  const saving = useRef(Promise.resolve());
  // Ahead of `cases`, since a save may start before the one before it has been drawn.
  const revisions = useRef(new Map<string, number>());
  // How many saves of each case have failed.
  const refused = useRef(new Map<string, number>());
  const { cases, nextCursor } = loaded;
  const position = trail.length;

  const load = useEffectEvent((cursor: string | undefined) => loadCases(filter, cursor));
  const runningLow = cases.length - position <= BATCH_CASES / 2;
  useEffect(() => {
    if (!runningLow || nextCursor === null) return;
    let wanted = true;
    load(nextCursor).then(
      (more) => wanted && setLoaded((old) => ({ ...more, cases: [...old.cases, ...more.cases] })),
      (error) => wanted && setProblems(problemsFrom(error)),
    );
    return () => {
      wanted = false;
    };
  }, [runningLow, nextCursor]);

  function patch(id: string, fields: Partial<ReviewCase>): void {
    setLoaded((old) => ({
      ...old,
      cases: old.cases.map((each) => (each.id === id ? { ...each, ...fields } : each)),
    }));
  }

  /** Shows `right` at once. */
  function change(
    index: number,
    right: boolean | null,
    send: (seen: SeenCase) => Promise<SavedCase>,
  ): void {
    const before = cases[index];
    if (!before || before.settledAs === right) return;
    const { id } = before;
    const refusals = refused.current.get(id) ?? 0;
    setProblems([]);
    patch(id, { settledAs: right });
    // One after another, or an undo could overtake its answer.
    const save = saving.current.then(async () => {
      // What was pressed before a refusal was meant for another state of the case.
      if ((refused.current.get(id) ?? 0) !== refusals) return;
      try {
        const seen = { id, revision: revisions.current.get(id) ?? before.revision };
        const { settledBy, settledAt, revision } = await send(seen);
        revisions.current.set(id, revision);
        patch(id, { settledBy, settledAt });
      } catch (error) {
        const now = isConflict(error)
          ? await apiClient.reviews.get.query({ id }).catch(() => undefined)
          : undefined;
        if (now) revisions.current.set(id, now.revision);
        refused.current.set(id, refusals + 1);
        patch(id, now ?? before);
        setTrail((old) => old.slice(0, index));
        setProblems([{ field: "", message: "Your answer was not saved." }, ...problemsFrom(error)]);
        return;
      }
      // The page's counts come from the server.
      if (saving.current === save) router.refresh();
    });
    saving.current = save;
  }

  function skip(): void {
    const current = cases[position];
    if (current) setTrail([...trail, current.settledAs]);
  }

  return {
    passed: cases.slice(0, position),
    ahead: cases.slice(position),
    hasMore: nextCursor !== null,
    problems,
    skip,
    answer(right): void {
      change(position, right, (seen) => saveAnswer(seen, right));
      skip();
    },
    undo(): void {
      const earlier = trail.at(-1);
      if (earlier === undefined) return;
      change(position - 1, earlier, (seen) => apiClient.reviews.undo.mutate(seen));
      setTrail(trail.slice(0, -1));
    },
  };
}
