import { findLeaderboard, findShare, type Leaderboard, type Store } from "@tandem/db";
import { notFound } from "../api/errors.ts";
import { lookupText } from "../api/schemas.ts";
import { type LinkedBoard, linkedBoardSchema } from "./schemas.ts";

export async function requireLeaderboard(store: Store, key: string): Promise<Leaderboard> {
  const leaderboard = lookupText.safeParse(key).success && (await findLeaderboard(store, key));
  if (!leaderboard) throw notFound(`leaderboard ${key}`);
  return leaderboard;
}

/** All that a link opens. A revoked link looks like one that never was. */
export async function requireSharedBoard(store: Store, secret: string): Promise<LinkedBoard> {
  const share = lookupText.safeParse(secret).success && (await findShare(store.db, secret));
  const leaderboard = share && (await findLeaderboard(store, share.boardKey));
  if (!leaderboard) throw notFound("leaderboard at this link");
  return linkedBoardSchema.parse({ ...leaderboard, description: share.description });
}
