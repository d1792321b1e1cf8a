import type { ReactNode } from "react";

interface Properties {
  recipes: readonly { name: string; summary: string }[];
  chosen: unknown;
  onChoose(name: string): void;
}

export function RecipePicker({ recipes, chosen, onChoose }: Properties): ReactNode {
  return (
    <fieldset className="grid gap-2 sm:grid-cols-2">
      <legend className="sr-only">Recipe</legend>
      {recipes.map(({ name, summary }) => (
        <label
          key={name}
          className="card cursor-pointer p-3 hover:bg-panel has-checked:border-accent has-checked:bg-accent/5"
        >
          <span className="flex items-center gap-2 font-medium">
            <input
              type="radio"
              name="recipe"
              className="accent-accent"
              checked={name === chosen}
              onChange={() => onChoose(name)}
            />
            {name}
          </span>
          <span className="mt-1 block text-muted text-xs">{summary}</span>
        </label>
      ))}
    </fieldset>
  );
}
