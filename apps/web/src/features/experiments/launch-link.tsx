import { Plus } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { may } from "#server/auth/rights.ts";
import { pageApi } from "#server/page-api.ts";
import { type Query, withQuery } from "#ui/address.ts";

/** Opens the launch form with these settings. Hidden from those who may not launch. */
export async function LaunchLink({
  children,
  settings = {},
}: {
  children: ReactNode;
  settings?: Query;
}): Promise<ReactNode> {
  const { caller } = await pageApi();
  if (!may(caller.role, "run experiments")) return null;
  return (
    <Link href={withQuery("/experiments/new", settings)} className="button button-primary">
      <Plus size={14} />
      {children}
    </Link>
  );
}
