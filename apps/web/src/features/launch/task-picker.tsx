import { type ReactNode, useState } from "react";
import type { ControlProperties } from "#ui/field.tsx";

interface Properties {
  /** For the box that searches them. */
  control: ControlProperties;
  tasks: readonly string[];
  chosen: readonly string[];
  /** Undefined for none, which means all. */
  onChange(chosen: string[] | undefined): void;
}

/** A suite's tasks to tick. One that is chosen and not the suite's is listed too, to be unticked. */
export function TaskPicker({ control, tasks, chosen, onChange }: Properties): ReactNode {
  const [search, setSearch] = useState("");
  const all = [...chosen.filter((name) => !tasks.includes(name)), ...tasks];
  const found = all.filter((name) => name.toLowerCase().includes(search.trim().toLowerCase()));
  function toggle(name: string): void {
    const next = chosen.includes(name) ? chosen.filter((each) => each !== name) : [...chosen, name];
    onChange(next.length > 0 ? next : undefined);
  }
  return (
    <div className="flex flex-col gap-1">
      <input
        {...control}
        type="search"
        className="input"
        placeholder="Find a task"
        value={search}
        onChange={({ target }) => setSearch(target.value)}
        // Enter would launch the experiment.
        onKeyDown={(event) => event.key === "Enter" && event.preventDefault()}
      />
      <div className="card max-h-36 overflow-y-auto p-1">
        {found.map((name) => (
          <label key={name} className="row" title={name}>
            <input
              type="checkbox"
              className="accent-accent"
              checked={chosen.includes(name)}
              onChange={() => toggle(name)}
            />
            <span className="truncate">{name}</span>
          </label>
        ))}
        {found.length === 0 && (
          <p className="px-2 py-1 text-muted">No task has that in its name.</p>
        )}
      </div>
      <p className="text-muted text-xs">
        {chosen.length > 0
          ? `${chosen.length} of ${tasks.length}`
          : `None ticked: all ${tasks.length}`}
      </p>
    </div>
  );
}
