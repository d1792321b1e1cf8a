import type { MapReport } from "@tandem/core/experiments";
import clsx from "clsx";
import type { ReactNode } from "react";
import { ChangedValues } from "#features/episodes/data-changes.tsx";
import { label } from "#ui/format.ts";
import { TextInput } from "#ui/text-input.tsx";

export interface SkillEdit {
  name: string;
  isDropped: boolean;
}

interface Properties {
  skill: MapReport["screens"][number]["skills"][number];
  edit: SkillEdit;
  onEdit?(edit: SkillEdit): void;
}

export function SkillRow({
  skill: { name, steps, changes, writes },
  edit,
  onEdit,
}: Properties): ReactNode {
  const faded = clsx(edit.isDropped && "opacity-40");
  return (
    <li
      aria-label={name}
      className="grid gap-x-6 gap-y-2 p-3 lg:grid-cols-[20rem_minmax(0,1fr)_minmax(0,1fr)]"
    >
      {onEdit ? (
        <div className="flex items-start gap-2">
          <TextInput
            aria-label="Name"
            className={clsx("min-w-0 flex-1", faded)}
            maxLength={200}
            value={edit.name}
            disabled={edit.isDropped}
            onChange={({ target }) => onEdit({ ...edit, name: target.value })}
          />
          <button
            type="button"
            className="button"
            onClick={() => onEdit({ ...edit, isDropped: !edit.isDropped })}
          >
            {edit.isDropped ? "Keep" : "Drop"}
          </button>
        </div>
      ) : (
        <div className="wrap-anywhere font-medium">{name}</div>
      )}
      <ol
        aria-label="Steps"
        className={clsx("wrap-anywhere list-inside list-decimal marker:text-muted", faded)}
      >
        {[...steps.entries()].map(([place, step]) => (
          <li key={place}>{step}</li>
        ))}
      </ol>
      <ul aria-label="Effect" className={clsx("flex flex-col gap-1.5 text-xs", faded)}>
        {[...changes.entries()].map(([place, change]) => (
          <li key={place}>
            {label(change.kind)} <span className="wrap-anywhere font-mono">{change.path}</span>
            <ChangedValues change={change} />
          </li>
        ))}
        {[...new Set(writes)].map((write) => (
          <li key={write} className="wrap-anywhere font-mono">
            {write}
          </li>
        ))}
      </ul>
    </li>
  );
}
