import { type Attempt, playOn, solutionPolicy } from "../../agents/index.ts";
import {
  type Environment,
  EnvironmentError,
  FIRST_VALIDATION_SEED,
  FULL_REWARD,
  liveProtocols,
  type Opening,
  type Script,
  type SuiteFinding,
} from "../../environments/index.ts";
import type { Screen } from "../../gui/index.ts";
import {
  earlierFailed,
  failed,
  passed,
  seenOn,
  takesActions,
  untested,
  type Verdict,
} from "./verdicts.ts";

type Finding = Omit<SuiteFinding, "task">;

/** Past those that the check's earlier aspects try. */
const SEED = FIRST_VALIDATION_SEED + 2;

interface Sample {
  seed: number;
  opening: Opening;
}

function shortfallOf({ ending, steps, failure, reason }: Attempt): string {
  if (ending === "step-limit") return "It takes more steps than `maxSteps` allows.";
  return (ending === "stuck" && steps.at(-1)?.output) || failure || reason || "";
}

/** Plays an episode that has just been opened. */
export function playScript(
  environment: Environment,
  { instruction, screen, maxSteps }: Opening,
  script: Script,
): Promise<Attempt> {
  const limit = maxSteps ?? liveProtocols["final-state"].maxSteps;
  return playOn(solutionPolicy(script), environment, { instruction, screen, history: [] }, limit);
}

/** Tries a task's checker on episodes whose right judgement is known. */
class Audit {
  constructor(
    private readonly environment: Environment,
    private readonly task: string,
  ) {}

  /** Nothing for a task with neither state nor solution, of which an earlier aspect says as much. */
  async idle(): Promise<Verdict | undefined> {
    const { seed, opening } = await this.open(SEED);
    const { reward, changes, harm } = await playScript(this.environment, opening, { steps: [] });
    if (!opening.solution && harm === undefined) return undefined;
    if (reward > 0) return failed(`With seed ${seed}, it passes by saying that it is done.`);
    const [change] = changes ?? [];
    if (!change) return passed();
    const fields = change.kind === "edited" ? change.fields.map(({ name }) => name) : [];
    return failed(
      `The state differs with no action: ${[change.path, ...fields].join(", ")}. If that changes by itself, list it under the state's \`ignore\`. Otherwise the reset does not put it back.`,
    );
  }

  /** Plays one seed on which the job can be done and one on which it cannot, where there are both. */
  async solution(): Promise<{ verdict: Verdict; doable?: Sample }> {
    const seeds = [SEED];
    let doable: Sample | undefined;
    let solved: Screen = {};
    for (const seed of seeds) {
      const sample = await this.open(seed);
      const { solution } = sample.opening;
      if (!solution) return { verdict: untested("The task has no `solution`.") };
      const attempt = await playScript(this.environment, sample.opening, solution);
      if (attempt.reward < FULL_REWARD)
        return {
          verdict: seenOn(attempt.finalScreen, failed(`Seed ${seed}: ${shortfallOf(attempt)}`)),
        };
      if (!solution.givesUp) [doable, solved] = [sample, attempt.finalScreen];
      if (seed === SEED && solution.otherSeed !== undefined) seeds.push(solution.otherSeed);
    }
    const note = seeds.length > 1 ? "It also gives up where the record is absent." : "";
    return { verdict: seenOn(solved, passed(note)), doable };
  }

  async mistakes({ seed, opening: { solution } }: Sample): Promise<Verdict> {
    const tried: string[] = [];
    for (const { fault, ...script } of solution?.mistakes ?? []) {
      const { opening } = await this.open(seed);
      const { reward, ending, finalScreen } = await playScript(this.environment, opening, script);
      if (reward > 0)
        return seenOn(finalScreen, failed(`With seed ${seed}, the solution passes with ${fault}.`));
      // One that broke off was never put to the checker.
      if (ending === "finished") tried.push(fault);
    }
    return tried.length > 0
      ? passed(`Tried ${tried.join(", ")}.`)
      : untested("The solution uses no value that it can be played through without.");
  }

  private async open(seed: number): Promise<Sample> {
    return { seed, opening: await this.environment.reset(this.task, seed, "final-state") };
  }
}

/** Unless it `mayAct`, it only tries doing nothing. */
export async function auditTask(
  environment: Environment,
  task: string,
  mayAct: boolean,
): Promise<Finding[]> {
  const audit = new Audit(environment, task);
  const found: Finding[] = [];
  const left: Finding["aspect"][] = ["idle", "solution", "mistakes"];
  const note = (...verdicts: Verdict[]): Finding[] => {
    for (const verdict of verdicts)
      for (const aspect of left.splice(0, 1)) found.push({ aspect, ...verdict });
    return found;
  };
  try {
    const idle = await audit.idle();
    if (!idle) return [];
    note(idle);
    if (!mayAct) return note(takesActions, takesActions);
    const { verdict, doable } = await audit.solution();
    note(verdict);
    if (doable) return note(await audit.mistakes(doable));
    const isSound = verdict.verdict === "passed";
    return note(
      untested(isSound ? "It is always to be given up." : "It needs a solution that passes."),
    );
  } catch (error) {
    if (!(error instanceof EnvironmentError)) throw error;
    return note(failed(error.message), earlierFailed, earlierFailed);
  }
}
