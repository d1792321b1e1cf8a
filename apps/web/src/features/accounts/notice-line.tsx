import type { ReactNode } from "react";
import { notices } from "#server/auth/notices.ts";
import { Problems } from "#ui/field.tsx";

export function NoticeLine({ notice }: { notice: string | undefined }): ReactNode {
  const [, found] = Object.entries(notices).find(([name]) => name === notice) ?? [];
  if (!found) return null;
  if (!found.good) return <Problems problems={[{ field: "", message: found.text }]} />;
  return (
    <p role="status" className="rounded-md bg-good/10 px-3 py-2 text-good">
      {found.text}
    </p>
  );
}
