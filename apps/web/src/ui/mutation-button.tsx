import type { ComponentProps, ReactNode } from "react";
import { Problems } from "./field.tsx";
import { useMutation } from "./use-mutation.ts";

interface Properties extends ComponentProps<"button"> {
  /** Asked before anything is done. */
  question?: string;
  change(): Promise<unknown>;
}

/** Makes one change, and says why if the lab refuses it. */
export function MutationButton({ question, change, disabled, ...button }: Properties): ReactNode {
  const { pending, problems, run } = useMutation();
  return (
    <>
      <Problems problems={problems} />
      <button
        type="button"
        className="button"
        disabled={pending || disabled}
        onClick={() => (!question || confirm(question)) && run(change)}
        {...button}
      />
    </>
  );
}
