import clsx from "clsx";
import { Check } from "lucide-react";
import type { ReactNode } from "react";

interface Properties {
  number: number;
  title: string;
  isDone?: boolean;
  children: ReactNode;
}

export function GuideStep({ number, title, isDone, children }: Properties): ReactNode {
  return (
    <section aria-label={title} className="card flex min-w-0 flex-col gap-3 p-4">
      <div className="flex items-center gap-2">
        <span
          className={clsx(
            "grid size-5 shrink-0 place-items-center rounded-full font-semibold text-xs",
            isDone ? "bg-good/10 text-good" : "bg-accent/10 text-accent",
          )}
        >
          {isDone ? <Check size={12} role="img" aria-label="Done" /> : number}
        </span>
        <h2 className="font-semibold">{title}</h2>
      </div>
      {children}
    </section>
  );
}
