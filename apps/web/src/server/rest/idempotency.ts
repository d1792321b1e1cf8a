import { setTimeout } from "node:timers/promises";
import { InputError } from "@tandem/core/common";
import {
  answerKey,
  claimKey,
  type Database,
  hashJson,
  type IdempotencyKey,
  KEY_LIFETIME_SECONDS,
  type KeyClaim,
  releaseKey,
} from "@tandem/db";
import { decode, encode } from "next-auth/jwt";
import { z } from "zod";
import { conflict } from "../api/errors.ts";
import type { RouteCall } from "./route.ts";

const MOST_KEY_LENGTH = 255;
const RETRY_MS = 100;
const MOST_RETRIES = 100;

const storedSchema = z.object({ sealed: z.string() });

/** Runs a POST once for each `Idempotency-Key`, and gives its answer again to a repeat. */
export async function answerOnce(
  { request, caller, store: { db }, environment }: RouteCall,
  body: object,
  run: () => Promise<unknown>,
): Promise<unknown> {
  const header = request.headers.get("idempotency-key");
  if (!header || !caller) return run();
  if (header.length > MOST_KEY_LENGTH) {
    throw InputError.at("Idempotency-Key", `must be at most ${MOST_KEY_LENGTH} characters long.`);
  }
  const key = { caller: caller.id, key: header };
  // Answers are stored encrypted, because one may hold a new token's secret.
  const seal = { secret: environment.AUTH_SECRET, salt: "idempotency" };

  // The hash is keyed, or a secret in the body could be found by trying values against it.
  const hash = hashJson([seal.secret, new URL(request.url).pathname, body]);
  const claim = await awaitClaim(db, key, hash);
  if (claim.state === "answered") {
    return (await decode({ ...seal, token: storedSchema.parse(claim.response).sealed }))?.answer;
  }
  if (claim.state !== "claimed") {
    const message =
      claim.state === "other-request"
        ? "This Idempotency-Key was used for a different request."
        : "The first request with this Idempotency-Key is still being answered. Try again.";
    throw conflict(message);
  }

  const answer = await run().catch(async (error: unknown) => {
    await releaseKey(db, key);
    throw error;
  });
  const sealed = await encode({ ...seal, token: { answer }, maxAge: KEY_LIFETIME_SECONDS });
  await answerKey(db, key, { sealed });
  return answer;
}

/** A repeat that overtakes the first request waits for its answer. */
async function awaitClaim(db: Database, key: IdempotencyKey, hash: string): Promise<KeyClaim> {
  for (let retries = 0; ; retries++) {
    const claim = await claimKey(db, key, hash);
    if (claim.state !== "in-progress" || retries === MOST_RETRIES) return claim;
    await setTimeout(RETRY_MS);
  }
}
