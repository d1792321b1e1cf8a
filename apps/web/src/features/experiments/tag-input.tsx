import type { ReactNode, SyntheticEvent } from "react";
import { TextInput } from "#ui/text-input.tsx";

interface Properties {
  known: readonly string[];
  onAdd(tags: string[]): void;
}

/** Enter adds what is typed. Commas part several tags. */
export function TagInput({ known, onAdd }: Properties): ReactNode {
  function add(event: SyntheticEvent<HTMLFormElement>): void {
    event.preventDefault();
    const typed = String(new FormData(event.currentTarget).get("tag"));
    onAdd(typed.split(",").filter((tag) => tag.trim()));
    event.currentTarget.reset();
  }
  return (
    <form onSubmit={add}>
      <TextInput
        required
        name="tag"
        aria-label="Add a tag"
        placeholder="Add a tag"
        className="w-32"
        suggestions={known}
      />
    </form>
  );
}
