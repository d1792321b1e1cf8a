import { counted } from "../../../common/index.ts";
import { gainResampling, pairedDifference } from "../../../scoring/index.ts";
import { evaluateLive, evaluationSeeds } from "../evaluate-live.ts";
import { defineRecipe } from "../recipe.ts";
import { iterate } from "./iterate.ts";
import { reinforceSettings } from "./settings.ts";
import { setupOf } from "./setup.ts";

export const reinforce = defineRecipe({
  summary:
    "Improve an agent by GRPO: it plays each task several times, and learns from its better episodes.",
  settings: reinforceSettings,
  references: ({ agent, suite, critic }) => ({ agent, suite, models: { critic } }),
  check: setupOf,
  outline(settings, inputs) {
    const { agent, suite, tasks, critic } = setupOf(settings, inputs);
    const { iterations, groups, grpo, validation, evaluateOn } = settings;
    return {
      steps: [
        `Let ${agent.name} play ${counted(groups, "training seed")} of ${counted(tasks.length, "task")} of ${suite.name}, each up to ${grpo.groupSize} times, drawing its actions at random.`,
        `Make the actions of each seed's better episodes likelier${critic ? ", and those that a critic scores higher" : ""}.`,
        iterations > 1 &&
          `Do so ${iterations} times, mostly on the tasks where it has most to learn.`,
        validation.episodes > 0 && "Keep the planner that does best on validation seeds.",
        `Score it, and its start, on the same tasks with ${evaluateOn} seeds, which it has not seen.`,
      ],
      gainOver: `its start, ${agent.name}`,
    };
  },
  async run(lab, settings, inputs) {
    const setup = setupOf(settings, inputs);
    const { agent: start, suite } = setup;
    if (suite.seedless)
      await lab.warn(`${suite.name} is the same on every seed, so this trains on its test.`);

    const { iteration, planner } = await iterate(lab, setup);
    if (iteration > 0) await lab.log(`The planner of iteration ${iteration} is kept.`);
    else
      await lab.warn(
        "Every planner did worse than the start on validation seeds, so that is kept.",
      );

    const agent = await lab.registerAgent(lab.experimentName, { ...start.spec, planner });
    const evaluation = {
      suite,
      tasks: settings.tasks && setup.tasks,
      protocol: suite.protocol,
      seeds: evaluationSeeds[settings.evaluateOn],
      screenshots: true,
    };
    const before = await evaluateLive(lab, start, evaluation);
    const { metrics, items } = await evaluateLive(lab, agent, evaluation);
    const gain = pairedDifference(items, before.items, { resample: gainResampling(items) });
    return { agent: agent.name, metrics: { ...metrics, gain }, items };
  },
});
