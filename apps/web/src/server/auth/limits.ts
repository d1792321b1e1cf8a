import { RateLimiterMemory, RateLimiterRes } from "rate-limiter-flexible";
import { RateLimitError } from "../api/errors.ts";
import type { Environment } from "../environment.ts";
import { clientAddress } from "./forwarding.ts";

const MINUTE = 60;
const SIGN_IN_SECONDS = 15 * MINUTE;
/** How many times the limit of one account at one address an account, or an address, has in all. */
const SIGN_IN_SPREAD = 10;

class Limit {
  private readonly limiter: RateLimiterMemory;

  /** `most` is 0 for no limit. */
  constructor(
    private readonly most: number,
    seconds: number,
    private readonly refusal: string,
  ) {
    this.limiter = new RateLimiterMemory({ points: most, duration: seconds });
  }

  /** Throws `RateLimitError`. */
  async spend(key: string): Promise<void> {
    if (this.most === 0) return;
    try {
      await this.limiter.consume(key);
    } catch (result) {
      if (!(result instanceof RateLimiterRes)) throw result;
      throw new RateLimitError(this.refusal, Math.max(1, Math.ceil(result.msBeforeNext / 1000)));
    }
  }

  async refund(key: string): Promise<void> {
    await this.limiter.reward(key);
  }
}

type Limits = Record<"caller" | "anonymous" | "guess" | "guesses", Limit>;

function createLimits({
  TANDEM_API_LIMIT: calls = 60_000,
  TANDEM_ANONYMOUS_LIMIT: visits = 600,
  TANDEM_SIGN_IN_LIMIT: guesses = 10,
}: Environment): Limits {
  const tooManyGuesses = "Too many wrong passwords.";
  return {
    caller: new Limit(calls, MINUTE, `A token or a member may make ${calls} requests a minute.`),
    anonymous: new Limit(
      visits,
      MINUTE,
      `An address may make ${visits} requests a minute without a valid token.`,
    ),
    guess: new Limit(guesses, SIGN_IN_SECONDS, tooManyGuesses),
    guesses: new Limit(guesses * SIGN_IN_SPREAD, SIGN_IN_SECONDS, tooManyGuesses),
  };
}

// A lab has one web process, so the counts stay in its memory and cost no query.
const limitsByLab = new WeakMap<Environment, Limits>();

function limitsOf(environment: Environment): Limits {
  const limits = limitsByLab.get(environment) ?? createLimits(environment);
  limitsByLab.set(environment, limits);
  return limits;
}

/** Counts a request against its caller, or with none against its address. */
export function limitRequests(
  environment: Environment,
  caller: { id: string } | undefined,
  headers: Headers,
): Promise<void> {
  const limits = limitsOf(environment);
  return caller ? limits.caller.spend(caller.id) : limits.anonymous.spend(clientAddress(headers));
}

/** Counts the guess before it is checked, so that guesses sent at once cannot outrun the limit. */
export async function limitGuesses(
  environment: Environment,
  headers: Headers,
  email: string,
  check: () => Promise<boolean>,
): Promise<boolean> {
  const { guess, guesses } = limitsOf(environment);
  const [account, address] = [`account ${email.toLowerCase()}`, clientAddress(headers)];
  // The narrowest first: one address alone cannot lock a member out everywhere.
  const counts: [Limit, string][] = [
    [guess, `${address} ${account}`],
    [guesses, address],
    [guesses, account],
  ];
  for (const [limit, key] of counts) await limit.spend(key);
  const right = await check();
  if (right) for (const [limit, key] of counts) await limit.refund(key);
  return right;
}
