import Form from "next/form";
import type { ReactNode } from "react";
import type { Query } from "../address.ts";

interface Properties {
  path: string;
  query: Query;
  /** Of the list. */
  name: string;
  /** What it looks in. */
  searches: string;
}

export function SearchField({ path, query, name, searches }: Properties): ReactNode {
  const { search, cursor: _, ...kept } = query;
  return (
    <Form action={path} scroll={false} className="max-sm:w-full">
      {Object.entries(kept).map(
        ([key, text]) => text && <input key={key} type="hidden" name={key} value={text} />,
      )}
      <input
        key={search}
        type="search"
        name="search"
        maxLength={200}
        aria-label={`Search ${name}`}
        placeholder={`Search ${searches}`}
        defaultValue={search}
        className="input sm:w-60"
      />
    </Form>
  );
}
