import { isFields, type Problem } from "@tandem/core/common";
import { useRouter } from "next/navigation";
import { type SyntheticEvent, useState, useTransition } from "react";
import { problemsFrom } from "./api-client.ts";

export interface Mutation {
  pending: boolean;
  problems: Problem[];
  /**
   * Calls the API, then shows the page afresh, or goes to the address that `change` returns. With
   * `{ instead: address }`, this page is gone, and Back does not show it.
   */
  run(change: () => Promise<unknown>): void;
  /** A form's handler, which runs `change`. */
  onSubmit(change: () => Promise<unknown>): (event: SyntheticEvent) => void;
}

export function useMutation(): Mutation {
  const router = useRouter();
  const [pending, startTransition] = useTransition();
  const [problems, setProblems] = useState<Problem[]>([]);
  const run = (change: () => Promise<unknown>): void =>
    startTransition(async () => {
      try {
        const outcome = await change();
        setProblems([]);
        startTransition(() => {
          if (typeof outcome === "string") return router.push(outcome);
          if (isFields(outcome) && typeof outcome.instead === "string")
            router.replace(outcome.instead);
          // This also drops the pages that Next keeps for Back.
          router.refresh();
        });
      } catch (error) {
        setProblems(problemsFrom(error));
      }
    });
  const onSubmit: Mutation["onSubmit"] = (change) => (event) => {
    event.preventDefault();
    run(change);
  };
  return { pending, problems, run, onSubmit };
}
