"use client";

import type { ReactNode } from "react";
import type { Mutation } from "./use-mutation.ts";

interface Properties {
  label: string;
  /** What the row is about, for those who hear the button without its row. */
  subject: string;
  /** Asked before anything is done. */
  question?: string;
  mutation: Mutation;
  change(): Promise<unknown>;
}

/** A small button that changes one row of a table. */
export function RowButton({ label, subject, question, mutation, change }: Properties): ReactNode {
  return (
    <button
      type="button"
      aria-label={`${label}: ${subject}`}
      className="button h-6 px-2 text-xs"
      disabled={mutation.pending}
      onClick={() => (!question || confirm(question)) && mutation.run(change)}
    >
      {label}
    </button>
  );
}
