import type { Author } from "../schema/columns.ts";
import type { Database } from "../store.ts";
import { describeAuthor, mayBeOwnedBy } from "./accounts/authors.ts";

/** The write would replace something that its sender has not seen. */
export class StaleWriteError extends Error {
  override readonly name = "StaleWriteError";
}

export interface Edit {
  author: Author;
  /** The revision that the author has seen. Without one, they replace only their own work. */
  revision?: number;
}

interface Written extends Required<Edit> {
  /** What its author did, as it follows their name. */
  deed: string;
}

/** Call it with the row locked. Throws `StaleWriteError`. */
export async function requireSeen(db: Database, written: Written, edit: Edit): Promise<void> {
  const { author, revision, deed } = written;
  if (edit.revision === revision) return;
  const isOwn = author.owner === edit.author.owner || mayBeOwnedBy(edit.author, author.owner);
  if (edit.revision === undefined && isOwn) return;
  const advice =
    edit.revision === undefined
      ? `. To replace that, send "revision": ${revision}.`
      : " since you read it. Look at that first.";
  throw new StaleWriteError(`${await describeAuthor(db, author)} ${deed}${advice}`);
}
