import type { ReactNode } from "react";
import { Sidebar } from "#features/shell/sidebar.tsx";
import { pageApi } from "#server/page-api.ts";
import { OutageNotice } from "#ui/outage-notice.tsx";

export default async function LabLayout({ children }: { children: ReactNode }): Promise<ReactNode> {
  const { caller } = await pageApi();
  return (
    <div className="md:flex">
      <Sidebar caller={caller} />
      <main className="mx-auto flex min-w-0 max-w-7xl flex-1 flex-col gap-5 p-4 md:px-8 md:py-5">
        <OutageNotice />
        {children}
      </main>
    </div>
  );
}
