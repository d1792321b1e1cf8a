import type { ReactNode } from "react";

export function Wordmark(): ReactNode {
  return (
    <span className="flex items-center gap-2 font-semibold text-base tracking-tight">
      <svg aria-hidden="true" viewBox="0 0 24 24" className="size-5 text-accent">
        <circle cx="8" cy="12" r="6" fill="none" stroke="currentColor" strokeWidth="2.5" />
        <circle cx="17" cy="12" r="6" fill="currentColor" />
      </svg>
      Tandem
    </span>
  );
}
