import type { ReactNode } from "react";
import { Badge } from "#ui/badge.tsx";
import type { SiteView } from "./view.ts";

export function SignInBadge({ site }: { site: SiteView }): ReactNode {
  if (site.signInExpiredAt) return <Badge tone="bad">Expired</Badge>;
  return site.signedInAt ? <Badge tone="good">Stored</Badge> : <Badge>None</Badge>;
}
