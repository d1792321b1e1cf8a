import clsx from "clsx";
import { type ComponentProps, type ReactNode, useId } from "react";

/** A line of text, which offers names but takes any. */
export function TextInput({
  suggestions = [],
  className,
  ...input
}: ComponentProps<"input"> & { suggestions?: readonly string[] }): ReactNode {
  const list = useId();
  const offers = suggestions.length > 0;
  return (
    <>
      <input
        autoComplete="off"
        {...input}
        className={clsx("input", className)}
        list={offers ? list : undefined}
      />
      {offers && (
        <datalist id={list}>
          {suggestions.map((name) => (
            <option key={name} value={name} />
          ))}
        </datalist>
      )}
    </>
  );
}
