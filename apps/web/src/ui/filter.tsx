"use client";

import { usePathname, useRouter, useSearchParams } from "next/navigation";
import { type ReactNode, useOptimistic, useTransition } from "react";
import { withQuery } from "./address.ts";

interface Properties {
  /** Its key in the address. */
  name: string;
  label: string;
  options: readonly { value: string; label: string }[];
}

export function Filter({ name, label, options }: Properties): ReactNode {
  const router = useRouter();
  const path = usePathname();
  const query = useSearchParams();
  const [chosen, show] = useOptimistic(query.get(name) ?? "");
  const [, startTransition] = useTransition();
  const choose = (value: string): void =>
    startTransition(() => {
      show(value);
      router.push(withQuery(path, { ...Object.fromEntries(query), [name]: value, cursor: "" }));
    });
  return (
    <select
      aria-label={label}
      className="input w-auto max-w-64"
      value={chosen}
      onChange={(event) => choose(event.target.value)}
    >
      <option value="">Any {label.toLowerCase()}</option>
      {options.map((option) => (
        <option key={option.value} value={option.value}>
          {option.label}
        </option>
      ))}
    </select>
  );
}
