import { hashJson } from "@tandem/db";
import type { Caller } from "../auth/caller.ts";

/** Clients choose their uploads' ids, so each member has a space of their own. The lab's tokens share one. */
export function uploadName({ userId }: Caller, id: string): string {
  return hashJson([userId, id]);
}
