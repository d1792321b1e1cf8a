import { mean, type Random, sum } from "../../common/index.ts";
import type { GroupSummary } from "./trajectory.ts";

/** Each of a task's groups counts this much beside its next one. */
const MEMORY = 0.9;
/** Every task starts as if half a group had shown a large lead, so none is ever given up. */
const PRIOR = { groups: 0.5, lead: 0.3 };

/**
 * Draws tasks by what there is to learn from them: how far the best episode of their recent groups
 * led the group's mean. That is 0 in a flat group, and most where success is rare.
 */
export class TaskSampler {
  private readonly counts: Map<string, { groups: number; lead: number }>;
  private readonly latestReturns = new Map<string, number>();

  constructor(tasks: readonly string[]) {
    this.counts = new Map(tasks.map((task) => [task, { groups: 0, lead: 0 }]));
  }

  record(groups: readonly GroupSummary[]): void {
    for (const [task, counts] of this.counts) {
      const own = groups.filter((group) => group.task === task);
      for (const { returns } of own) {
        counts.groups = MEMORY * counts.groups + 1;
        counts.lead = MEMORY * counts.lead + Math.max(...returns) - mean(returns);
      }
      if (own.length > 0)
        this.latestReturns.set(task, mean(own.map(({ returns }) => mean(returns))));
    }
  }

  /** Over the tasks played so far, each as it was last played, however often it is drawn. */
  get meanReturn(): number {
    return mean([...this.latestReturns.values()]);
  }

  /** Systematic sampling: a task comes as often as its share says, rounded up or down by chance. */
  draw(count: number, random: Random): string[] {
    const weights = [...this.counts].map(([task, { groups, lead }]) => ({
      task,
      weight: (lead + PRIOR.lead) / (groups + PRIOR.groups),
    }));
    const spacing = sum(weights.map(({ weight }) => weight)) / count;
    const drawn: string[] = [];
    let ahead = random.next() * spacing;
    for (const { task, weight } of weights) {
      for (; ahead < weight && drawn.length < count; ahead += spacing) drawn.push(task);
      ahead -= weight;
    }
    return drawn;
  }
}
