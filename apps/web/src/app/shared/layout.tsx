import type { Metadata } from "next";
import type { ReactNode } from "react";
import { Wordmark } from "#features/shell/wordmark.tsx";

export const metadata: Metadata = { robots: { index: false, follow: false } };

export default function SharedLayout({ children }: { children: ReactNode }): ReactNode {
  return (
    <main className="mx-auto flex max-w-6xl flex-col gap-5 p-4 md:px-8 md:py-6">
      <div className="flex items-center justify-between gap-3 border-line border-b pb-3">
        <Wordmark />
        <span className="text-muted">Shared leaderboard</span>
      </div>
      {children}
    </main>
  );
}
