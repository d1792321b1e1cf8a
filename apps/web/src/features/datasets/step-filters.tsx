import { actionTypes } from "@tandem/core/gui";
import { X } from "lucide-react";
import Form from "next/form";
import Link from "next/link";
import type { ReactNode } from "react";
import { type Query, withQuery } from "#ui/address.ts";
import { Filter } from "#ui/filter.tsx";
import type { DatasetView } from "./load.ts";

interface Properties {
  path: string;
  /** With its split filled in. */
  query: Query;
  splits: DatasetView["splits"];
}

export function StepFilters({ path, query, splits }: Properties): ReactNode {
  const { split, actionType, tag, value, episode, result, search } = query;
  const kept = { split, actionType, tag, value, episode, result };
  const place = ["cursor", "step", "index"];
  const chips = [
    { text: tag && `${tag}: ${value ?? ""}`, without: { tag: undefined, value: undefined } },
    { text: episode && `Episode ${episode}`, without: { episode: undefined, result: undefined } },
  ];
  return (
    <div className="flex flex-wrap gap-2">
      {splits.length > 1 && (
        <Filter
          name="split"
          label="Split"
          current={split}
          options={splits.map(({ name }) => name)}
          resets={[...place, "episode", "result"]}
        />
      )}
      <Filter name="actionType" label="Action type" options={actionTypes} resets={place} />
      <Form action={path}>
        {Object.entries(kept).map(
          ([name, text]) => text && <input key={name} type="hidden" name={name} value={text} />,
        )}
        <input
          type="search"
          name="search"
          aria-label="Search the instructions"
          placeholder="Search the instructions"
          defaultValue={search}
          className="input w-56"
        />
      </Form>
      {chips.map(
        ({ text, without }) =>
          text && (
            <Link
              key={text}
              title="Remove this filter"
              href={withQuery(path, { ...kept, search, ...without })}
              className="button max-w-80 font-normal"
            >
              <span className="truncate">{text}</span>
              <X size={12} className="shrink-0" />
            </Link>
          ),
      )}
    </div>
  );
}
