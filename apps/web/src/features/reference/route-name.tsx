import type { ReactNode } from "react";
import { Badge, type Tone } from "#ui/badge.tsx";
import type { Operation } from "./topics.ts";

const tones: Record<string, Tone> = { GET: "plain", DELETE: "bad" };

export function RouteName({ method, path }: Pick<Operation, "method" | "path">): ReactNode {
  return (
    <span className="flex items-center gap-2">
      <span className="grid w-14 shrink-0 *:justify-center">
        <Badge tone={tones[method] ?? "accent"}>{method}</Badge>
      </span>{" "}
      <code className="wrap-anywhere font-medium text-xs">{path}</code>
    </span>
  );
}
