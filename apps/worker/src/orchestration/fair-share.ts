import type { WaitingJob } from "@tandem/db";

type Claimant = Pick<WaitingJob, "owner" | "experimentId">;

/** Of the seconds that were used, this share counts a second later: half, after about half a minute. */
const DECAY = 0.98;
const FORGOTTEN_SECONDS = 0.01;
/** A job is asked to yield only for a lead of this much, or two runs would swap after every episode. */
const LEAD_SECONDS = 2;

const LEVELS = ["owner", "experimentId"] as const;

/**
 * Shares a worker's runners among members, and a member's among that member's runs. Whoever has
 * the fewest jobs running goes next, and among equals whoever has lately had the least time.
 */
export class FairShare {
  private readonly used = new Map<string, number>();

  /** Called once a second. */
  charge(running: readonly Claimant[]): void {
    for (const [id, seconds] of this.used) {
      if (seconds < FORGOTTEN_SECONDS) this.used.delete(id);
      else this.used.set(id, seconds * DECAY);
    }
    for (const id of running.flatMap((job) => LEVELS.map((level) => job[level])))
      this.used.set(id, (this.used.get(id) ?? 0) + 1);
  }

  /** Equals keep their order. */
  order<Job extends Claimant>(waiting: readonly Job[], running: readonly Claimant[]): Job[] {
    return waiting.toSorted((a, b) => {
      const [owners, runs] = LEVELS.map((level) => this.lead(a, b, level, running));
      return owners?.jobs || owners?.seconds || runs?.jobs || runs?.seconds || 0;
    });
  }

  /** Whether a running job should make way for a waiting one. */
  owes(job: Claimant, rival: Claimant, running: readonly Claimant[]): boolean {
    const level = LEVELS.find((each) => job[each] !== rival[each]);
    if (!level) return false;
    const others = running.filter((each) => each !== job);
    const { jobs, seconds } = this.lead(job, rival, level, others);
    return jobs === 0 ? seconds > LEAD_SECONDS : jobs > 0;
  }

  private lead(
    a: Claimant,
    b: Claimant,
    level: keyof Claimant,
    running: readonly Claimant[],
  ): { jobs: number; seconds: number } {
    const jobsOf = (one: Claimant): number =>
      running.filter((job) => job[level] === one[level]).length;
    const secondsOf = (one: Claimant): number => this.used.get(one[level]) ?? 0;
    return { jobs: jobsOf(a) - jobsOf(b), seconds: secondsOf(a) - secondsOf(b) };
  }
}
