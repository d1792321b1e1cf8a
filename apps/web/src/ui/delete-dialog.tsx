import type { Problem } from "@tandem/core/common";
import type { ReactNode } from "react";
import { Dialog } from "./dialog.tsx";
import { Problems } from "./field.tsx";
import { useMutation } from "./use-mutation.ts";

interface Properties {
  name: string;
  /** What it is, such as "run". */
  noun: string;
  isAllowed: boolean;
  /** Of finding out what would go. */
  problems: readonly Problem[];
  /** As a mutation's `change`. */
  remove(): Promise<unknown>;
  onClose(): void;
  /** What would go, and what would stay. */
  children: ReactNode;
}

export function DeleteDialog(properties: Properties): ReactNode {
  const { name, noun, isAllowed, remove, onClose, children } = properties;
  const { pending, problems, onSubmit } = useMutation();
  return (
    <Dialog
      title={`Delete ${name}?`}
      decline="Keep it"
      onSubmit={onSubmit(remove)}
      onClose={onClose}
      actions={
        <button
          type="submit"
          className="button border-bad text-bad"
          disabled={pending || !isAllowed}
        >
          Delete the {noun}
        </button>
      }
    >
      {children}
      <Problems problems={[...properties.problems, ...problems]} />
    </Dialog>
  );
}
