"use client";

import { usePathname, useRouter, useSearchParams } from "next/navigation";
import { type ReactNode, useOptimistic, useTransition } from "react";
import { withQuery } from "./address.ts";
import { type Option, Options } from "./options.tsx";

interface Properties {
  /** Its key in the address. */
  name: string;
  label: string;
  options: readonly Option[];
  /** Makes it a choice of one: this is chosen unless the reader picks another. */
  current?: string;
  /** Keys of the address that another choice makes stale. */
  resets?: readonly string[];
}

export function Filter({
  name,
  label,
  options,
  current,
  resets = ["cursor"],
}: Properties): ReactNode {
  const router = useRouter();
  const path = usePathname();
  const query = useSearchParams();
  const [chosen, show] = useOptimistic(current ?? query.get(name) ?? "");
  const [, startTransition] = useTransition();
  const choose = (value: string): void =>
    startTransition(() => {
      show(value);
      const kept = [...query].filter(([key]) => !resets.includes(key));
      router.push(withQuery(path, { ...Object.fromEntries(kept), [name]: value }), {
        scroll: false,
      });
    });
  return (
    <select
      aria-label={label}
      className="input field-sizing-content w-auto max-w-full text-ink text-sm sm:max-w-96"
      value={chosen}
      onChange={(event) => choose(event.target.value)}
    >
      {current === undefined && <option value="">Any {label.toLowerCase()}</option>}
      <Options options={options} />
    </select>
  );
}
