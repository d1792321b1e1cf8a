import type { ReactNode } from "react";
import { Wordmark } from "#features/shell/wordmark.tsx";

export default function AccountLayout({ children }: { children: ReactNode }): ReactNode {
  return (
    <main className="flex min-h-dvh flex-col items-center gap-6 bg-panel px-4 pt-[16vh]">
      <Wordmark />
      <div className="card flex w-full max-w-sm flex-col gap-5 bg-page p-6">{children}</div>
    </main>
  );
}
