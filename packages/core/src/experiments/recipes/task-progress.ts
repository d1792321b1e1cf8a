import { mean } from "../../common/index.ts";
import type { InputOf, OutputOf } from "../operations/operations.ts";

/** How exploring a task has gone so far. */
interface Progress {
  /** Seeds tried, and solved at once. Each round counts for twice as much as the one before. */
  tried: number;
  solvedAtOnce: number;
  episodes: number;
  rounds: number;
  /** Whether the last round's first tries solved nearly every seed. */
  isLearned: boolean;
}

const LEARNED = { leastTried: 4, share: 0.9 };
/** A learned task still gets this weight, so that its rare cases keep turning up. */
const LEAST_WEIGHT = 0.12;
/** A task that gave nothing gets this share of its weight in the next round. */
const PATIENCE = 0.75;
/** With this many episodes, more of them are worth half as much. */
const PLENTY = 60;

/** Shares each round's steps between the tasks, by what there is to gain from them. */
export class TaskProgress {
  private readonly byTask: Map<string, Progress>;

  constructor(tasks: readonly string[]) {
    this.byTask = new Map(
      tasks.map((task) => [
        task,
        { tried: 0, solvedAtOnce: 0, episodes: 0, rounds: 0, isLearned: false },
      ]),
    );
  }

  record(tallies: OutputOf<"explore">["tallies"]): void {
    for (const { task, tried, solvedAtOnce, episodes } of tallies) {
      const before = this.byTask.get(task);
      if (!before) continue;
      this.byTask.set(task, {
        tried: before.tried / 2 + tried,
        solvedAtOnce: before.solvedAtOnce / 2 + solvedAtOnce,
        episodes: before.episodes + episodes,
        rounds: before.rounds + 1,
        isLearned: tried >= LEARNED.leastTried && solvedAtOnce >= LEARNED.share * tried,
      });
    }
  }

  get isAllLearned(): boolean {
    return [...this.byTask.values()].every(({ isLearned }) => isLearned);
  }

  budgets(stepsPerTask: number): InputOf<"explore">["budgets"] {
    const average = mean([...this.byTask.values()].map(weightOf));
    return [...this.byTask].map(([task, progress]) => ({
      task,
      steps: Math.ceil((stepsPerTask * weightOf(progress)) / average),
      wasSolved: progress.episodes > 0,
    }));
  }
}

function weightOf({ tried, solvedAtOnce, episodes, rounds }: Progress): number {
  if (episodes === 0) return LEAST_WEIGHT + PATIENCE ** rounds;
  const failing = 1 - solvedAtOnce / (tried + 1);
  return LEAST_WEIGHT + (1.5 * Math.sqrt(failing)) / (1 + episodes / PLENTY);
}
