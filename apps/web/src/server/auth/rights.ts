import type { MemberRole, TokenScope } from "@tandem/db";

/** Who may do what. Every route names one of these rights, or is open. */
const holders = {
  read: ["admin", "member", "viewer"],
  "manage own tokens": ["admin", "member", "viewer"],
  "manage the lab's tokens": ["admin"],
  "manage members": ["admin"],
  "run experiments": ["admin", "member"],
  "upload files": ["admin", "member"],
  "import datasets": ["admin", "member"],
  "submit predictions": ["admin", "member"],
  "use agents": ["admin", "member"],
  "record demonstrations": ["admin", "member"],
  "play suites": ["admin", "member"],
  "manage sites": ["admin"],
  "manage endpoints": ["admin"],
  "manage agents": ["admin", "member"],
  "manage datasets": ["admin", "member"],
  "manage models": ["admin", "member"],
  "manage suites": ["admin", "member"],
  "manage submissions": ["admin", "member"],
  "rename others' submissions": ["admin"],
  "manage leaderboards": ["admin"],
  "add suites": ["admin", "member"],
  "edit rules": ["admin", "member"],
  "settle cases": ["admin", "member"],
} as const satisfies Record<string, readonly MemberRole[]>;

export type Right = keyof typeof holders;

export function may(role: MemberRole, right: Right): boolean {
  return holders[right].some((holder) => holder === role);
}

/** The role that a token acts in at most, whatever its owner's. */
export const scopeCeilings = {
  read: "viewer",
  write: "member",
  full: "admin",
} as const satisfies Record<TokenScope, MemberRole>;

/** A narrow token may not manage tokens, or it could make itself a wider one. */
export function scopeAllows(scope: TokenScope, right: Right): boolean {
  return right === "manage own tokens" ? scope === "full" : may(scopeCeilings[scope], right);
}
