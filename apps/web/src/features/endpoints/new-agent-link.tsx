import type { Role } from "@tandem/core/agents";
import { Bot } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { may } from "#server/auth/rights.ts";
import { pageApi } from "#server/page-api.ts";
import { withQuery } from "#ui/address.ts";

/** Opens the form with these models chosen. Hidden from those who may not use it. */
export async function NewAgentLink({
  models = {},
}: {
  models?: Partial<Record<Role, string>>;
}): Promise<ReactNode> {
  const { caller } = await pageApi();
  if (!may(caller.role, "run experiments")) return null;
  return (
    <Link href={withQuery("/new-agent", models)} className="button">
      <Bot size={14} />
      Make an agent
    </Link>
  );
}
