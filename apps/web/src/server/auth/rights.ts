import type { MemberRole } from "@tandem/db";

/** Who may do what. Every route names one of these rights, or is open. */
const holders = {
  read: ["admin", "member", "viewer"],
  "manage own tokens": ["admin", "member", "viewer"],
  "manage the lab's tokens": ["admin"],
  "run experiments": ["admin", "member"],
  "upload files": ["admin", "member"],
  "import datasets": ["admin", "member"],
  "submit predictions": ["admin", "member"],
  "edit rules": ["admin", "member"],
  "settle cases": ["admin", "member"],
} as const satisfies Record<string, readonly MemberRole[]>;

export type Right = keyof typeof holders;

export function may(role: MemberRole, right: Right): boolean {
  return holders[right].some((holder) => holder === role);
}
