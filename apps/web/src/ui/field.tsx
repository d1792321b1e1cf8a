import type { Problem } from "@tandem/core/common";
import clsx from "clsx";
import { type ReactNode, useId } from "react";

/** Ties a control to its label, help and errors. */
export interface ControlProperties {
  id: string;
  "aria-describedby": string;
  "aria-invalid": boolean;
}

interface Properties {
  label: string;
  help?: string;
  problems: readonly Problem[];
  /** Puts the label and help beside the control, not around it. */
  beside?: boolean;
  children(control: ControlProperties): ReactNode;
}

export function Field({ label, help, problems, beside, children }: Properties): ReactNode {
  const id = useId();
  return (
    <div className={clsx("grid gap-x-6 gap-y-1", beside && "sm:grid-cols-[minmax(0,1fr)_15rem]")}>
      <div>
        <label htmlFor={id} className="font-medium">
          {label}
        </label>
        <p id={`${id}-help`} className="text-muted text-xs">
          {help}
        </p>
      </div>
      <div>
        {children({
          id,
          "aria-describedby": `${id}-help ${id}-problems`,
          "aria-invalid": problems.length > 0,
        })}
        <div id={`${id}-problems`}>
          {problems.map(({ message }) => (
            <p key={message} role="alert" className="wrap-anywhere mt-1 text-bad text-xs">
              {message}
            </p>
          ))}
        </div>
      </div>
    </div>
  );
}

/** The problems of a field and of its items. */
export function problemsAt(problems: readonly Problem[], path: string): Problem[] {
  return problems.filter(
    ({ field }) => `${field}.`.startsWith(`${path}.`) || field.startsWith(`${path}[`),
  );
}

/** The problems of none of these fields. */
export function problemsBesides(problems: readonly Problem[], paths: readonly string[]): Problem[] {
  const placed = new Set(paths.flatMap((path) => problemsAt(problems, path)));
  return problems.filter((problem) => !placed.has(problem));
}

/** Problems that have no field to stand beside. */
export function Problems({ problems }: { problems: readonly Problem[] }): ReactNode {
  return problems.map(({ field, message }) => (
    <p
      key={field + message}
      role="alert"
      className="wrap-anywhere whitespace-pre-wrap rounded-md bg-bad/10 px-3 py-2 text-bad"
    >
      {field ? `${field}: ${message}` : message}
    </p>
  ));
}
