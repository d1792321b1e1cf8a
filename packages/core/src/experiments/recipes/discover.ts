import { z } from "zod";
import { at, counted, groupBy, InputError, oneLine } from "../../common/index.ts";
import { appOf, requireDisposable, type Suite } from "../../environments/index.ts";
import { type Discovery, discoverySchema, suiteNameFor, suiteOf } from "../../learning/index.ts";
import type { Lab } from "../lab.ts";
import type { MapReport } from "../report.ts";
import { budgetSetting } from "./budget.ts";
import { evaluateLive } from "./evaluate-live.ts";
import { defineRecipe, type RecipeInputs, required } from "./recipe.ts";
import { evaluateOnSetting, suiteSetting, whole } from "./settings.ts";
import {
  checkSkillInputs,
  confidenceSetting,
  createPlanner,
  demonstrationsSetting,
  learnSkills,
  rewriterSetting,
  seedsOn,
  skilledAgent,
} from "./skills.ts";

const schema = z.strictObject({
  suite: suiteSetting
    .default("apps/django")
    .describe("Names the app. Its tasks are not read, and the agent is then scored on them."),
  steps: whole(10, 50_000)
    .default(2_500)
    .describe("How many actions and resets exploring may take."),
  readState: z
    .boolean()
    .default(true)
    .describe(
      "Tell what changes data by the suite's state, if it has one, and not by what pages send.",
    ),
  rewriter: rewriterSetting.describe("An endpoint that names the skills and writes wordings."),
  demonstrations: demonstrationsSetting.describe(
    "Recorded episodes of further jobs, to add to the agent.",
  ),
  confidence: confidenceSetting,
  map: z
    .string()
    .regex(/^[0-9a-f]{64}$/, "must be the id of a map, from a run's Map tab")
    .optional()
    .describe("An earlier run's map, to use in place of exploring."),
  rename: z
    .record(z.string(), oneLine(200))
    .default({})
    .describe("New names for that map's skills, by their ids."),
  drop: z
    .array(z.coerce.string<string | number>())
    .default([])
    .describe("The ids of that map's skills to leave out."),
  evaluateOn: evaluateOnSetting,
  budget: budgetSetting,
});
type Settings = z.infer<typeof schema>;

function check(settings: Settings, inputs: RecipeInputs): void {
  const { map, rename, drop } = settings;
  const suite = required(inputs.suite);
  appOf(suite, "suite");
  if (!map) requireDisposable(suite, "suite");
  if (!map && suite.site?.hasReset === false)
    throw InputError.at("suite", `exploring changes data, and ${suite.name} has no \`reset\`.`);
  if (!map && (drop.length > 0 || Object.keys(rename).length > 0))
    throw InputError.at("map", "is needed to rename or drop its skills.");
  checkSkillInputs(settings, inputs);
}

async function explore(lab: Lab, suite: Suite, { steps, readState }: Settings): Promise<string> {
  const explored = await lab.discover("Explore the app", {
    task: at(suite.tasks, 0),
    site: appOf(suite, "suite"),
    steps,
    readsState: readState && suite.protocol === "final-state",
  });
  await lab.log(
    explored.steps < steps
      ? `Nothing was left to try after ${explored.steps} steps.`
      : `All ${steps} steps were spent. More may find more skills.`,
  );
  return explored.discovery;
}

function reportOf({ map, accounts, drafts }: Discovery, id: string, suite?: string): MapReport {
  const screens = [...groupBy(accounts, ({ screen }) => screen)].map(([screen, own]) => ({
    title: map.screens[screen]?.title ?? "",
    path: map.screens[screen]?.path ?? "",
    skills: own.map(({ screen: _, ...account }) => ({
      ...account,
      name: map.skills.find((skill) => skill.id === account.id)?.name ?? "",
      tasks: drafts.filter(({ skill }) => skill === account.id).length,
    })),
  }));
  return { kind: "map", title: "Map", map: id, suite, screens };
}

export const discover = defineRecipe({
  summary: "Explore an app with no tasks or demonstrations, and get its map, a suite and an agent.",
  settings: schema,
  references: ({ suite, demonstrations, rewriter }) => ({
    suite,
    demonstrations,
    models: { rewriter },
  }),
  check,
  outline: ({ steps, map, rewriter }, { suite, demonstrations }) => ({
    steps: [
      map
        ? "Take an earlier run's map, with the changes made to it."
        : `Try the app's controls for up to ${counted(steps, "step")}, and make a skill of each route that changes data.`,
      rewriter && `Have ${rewriter} name the skills and write wordings.`,
      "Add a suite with tasks for those skills.",
      demonstrations && "Add a skill for each demonstrated job.",
      `Ask for the jobs of ${suite?.name}, which exploring did not read.`,
    ],
  }),
  async run(lab, settings, { suite: given, demonstrations, models }) {
    const { rename, drop, confidence } = settings;
    const suite = required(given);
    const rewriter = settings.rewriter ? required(models.get(settings.rewriter)).id : null;
    const found = settings.map ?? (await explore(lab, suite, settings));
    const mapped = await lab.learnMap("Learn the map", {
      model: await createPlanner(lab),
      discovery: found,
      site: appOf(suite, "suite"),
      ...{ rename, drop, rewriter, confidence },
    });
    const discovery = await lab.read(mapped.discovery, discoverySchema);
    const { map, drafts } = discovery;
    if (map.skills.length === 0)
      throw InputError.at(
        "suite",
        "no way to change the app's data is on its map. Check the sign-in and `forbidden`, or allow more `steps`.",
      );

    const name = drafts.length > 0 ? suiteNameFor(lab.experimentName) : undefined;
    if (name) await lab.addSuite(suiteOf(discovery, name));
    const tasks = name
      ? `${counted(drafts.length, "task")} in the suite ${name}`
      : "no suite, since none has a task whose check could be made from the state and was passed";
    await lab.log(`${counted(map.skills.length, "skill")}, and ${tasks}.`);
    await lab.report(reportOf(discovery, mapped.discovery, name));

    const planner = demonstrations
      ? await learnSkills(lab, {
          model: mapped.model,
          dataset: demonstrations,
          rewriter,
          confidence,
        })
      : mapped.model;
    const agent = await lab.registerAgent(lab.experimentName, skilledAgent(planner));
    const seeds = seedsOn(settings.evaluateOn);
    const { metrics, items } = await evaluateLive(lab, agent, {
      suite,
      protocol: "final-state",
      seeds,
      screenshots: true,
    });
    return { agent: agent.name, metrics, items };
  },
});
