import {
  type Agent,
  advance,
  type Case,
  type Judge,
  type NoRuling,
  playOn,
  policyOf,
  type Ruling,
} from "../../agents/index.ts";
import { range } from "../../common/index.ts";
import { type Environment, FULL_REWARD, PageError } from "../../environments/index.ts";
import { type Action, actionKey, nameTarget, screenKey } from "../../gui/index.ts";
import { NO_RECORD } from "./reference-judge.ts";

type Recorded = Case & { record: NonNullable<Case["record"]> };

class Unrestorable extends Error {}

/**
 * Restores a step by its seed and its earlier actions, takes the action, lets an agent finish a
 * few times, and asks the task's checker. It sees the answer.
 */
export class ReplayJudge implements Judge {
  readonly source = "checker";

  constructor(
    private readonly environment: Environment,
    private readonly agent: Agent,
    private readonly settings: { rollouts: number; maxSteps: number },
  ) {}

  async rule(cases: readonly Case[]): Promise<(Ruling | NoRuling)[]> {
    const rulings: (Ruling | NoRuling)[] = [];
    for (const { record, ...rest } of cases) {
      rulings.push(record ? await this.ruleOn({ ...rest, record }) : { failure: NO_RECORD });
    }
    return rulings;
  }

  private async ruleOn(recorded: Recorded): Promise<Ruling | NoRuling> {
    const correction = recorded.critique?.correction;
    try {
      const ruling = await this.serves(recorded, recorded.action);
      return {
        ...ruling,
        correctionRight: correction && (await this.serves(recorded, correction)).right,
      };
    } catch (error) {
      // Anything else, such as an expired sign-in, is not this step's fault and must not be stored.
      if (error instanceof Unrestorable || error instanceof PageError)
        return { failure: error.message };
      throw error;
    }
  }

  private async serves({ record: { step, earlier } }: Recorded, action: Action): Promise<Ruling> {
    // The recorded episode was rewarded, which settles its own action.
    if (actionKey(action) === actionKey(step.action)) return { right: true };
    const [, task, seed] = step.episode.match(/^(.+)\/(\d+)$/) ?? [];
    if (task === undefined) throw new Unrestorable("The episode was not made by exploring");
    const history = [...earlier.map((each) => each.action), action];
    const historyTargets = [...earlier, { ...step, action }].map((each) =>
      nameTarget(each.action, each.screen ?? {}),
    );

    for (const rollout of range(this.settings.rollouts)) {
      let { screen, maxSteps } = await this.environment.reset(task, Number(seed));
      for (const past of earlier) {
        const transition = await this.environment.step(past.action);
        // The work is done, and only the recorded `finish` is right.
        if (transition.done && step.action.type === "finish")
          return { right: false, complete: false };
        if (transition.done) throw new Unrestorable("The episode does not replay");
        screen = transition.screen;
      }
      if (screenKey(screen) !== screenKey(step.screen ?? {}))
        throw new Unrestorable("The episode does not replay");

      const after = await advance(this.environment, action, Number.POSITIVE_INFINITY);
      const right = (after.end?.reward ?? 0) >= FULL_REWARD;
      if (after.end) return { right, complete: right || after.done };
      // An agent can finish from an unchanged screen too, but the action did nothing for it.
      if (screenKey(after.screen) === screenKey(screen)) break;
      const options = rollout === 0 ? {} : { samplingSeed: `${step.episode}/${rollout}` };
      const { reward } = await playOn(
        policyOf(this.agent, task, options),
        this.environment,
        { instruction: step.instruction, history, historyTargets, screen: after.screen },
        maxSteps ?? this.settings.maxSteps,
      );
      if (reward >= FULL_REWARD) return { right: true, complete: false };
    }
    return { right: false, complete: false };
  }
}
