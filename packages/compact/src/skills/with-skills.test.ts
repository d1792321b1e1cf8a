import { decide, observeSteps, toAction } from "@tandem/core/agents";
import { actionKey } from "@tandem/core/gui";
import { expect, test } from "vitest";
import { CompactCritic } from "../critic.ts";
import { fineTune } from "../fine-tune.ts";
import { LoadedModel } from "../inference.ts";
import { createModel, toOnnx } from "../model.ts";
import { CompactPlanner } from "../planner.ts";
import { reinforce } from "../reinforce.ts";
import { learnSkills } from "./learning/learn.ts";
import { Club, clubSteps, demonstrate, fiveOf, open, play } from "./testing/club.ts";
import { withSkills } from "./with-skills.ts";
import { rewordingOf, templateOf } from "./wording/template.ts";

const { skills } = await learnSkills(clubSteps);
const skilled = withSkills(
  createModel("planner", { width: 16, layers: 1, heads: 1 }, 0),
  skills,
  0.5,
);
const training = { batchSize: 4, seed: 0 };

async function deciderOf(model) {
  const planner = new CompactPlanner(await LoadedModel.load(toOnnx(model)));
  return async (observation) => {
    const [[plan]] = await planner.plan([observation], { count: 1 });
    return { ...toAction(plan, plan.intended), probability: plan.probability };
  };
}

test("a planner follows the skills in its file, and says their answers and reasons", async () => {
  const decide = await deciderOf(skilled);
  const club = new Club();
  await play(decide, "Change the town of Gus Lund to St Albans", club);
  expect(await play(decide, "Which town does Gus Lund live in?", club)).toMatchObject({
    status: "done",
    text: "St Albans",
  });
  expect(await play(decide, "Delete the member Hal Quinn", club)).toMatchObject({
    status: "impossible",
    text: 'The page does not have "Hal Quinn".',
  });
});

/** Its planner is never sure enough to start. */
async function guidedBy(criticSkills, settings) {
  const load = (role, own, confidence) =>
    LoadedModel.load(
      toOnnx(withSkills(createModel(role, { width: 16, layers: 1, heads: 1 }, 0), own, confidence)),
    );
  const planner = new CompactPlanner(await load("planner", skills, 1.1));
  const critic = new CompactCritic(await load("critic", criticSkills, 0.5));
  const agent = {
    planner,
    guidance: { critic, candidates: 3, plannerWeight: 0, rules: [], unsure: true, ...settings },
  };
  return async (observation, avoid) => (await decide(agent, [{ observation, avoid }]))[0].action;
}

const TOWN = new Club().members[6].town;

test.each([
  ["knows the job", skills, {}, "done", "Dover"],
  ["lacks the job", skills.slice(1), {}, "impossible", TOWN],
  ["may not overrule its doubts", skills, { unsure: undefined }, "impossible", TOWN],
  [
    "has a rule against saving",
    skills,
    { rules: [{ kind: "never", site: "*", target: "save" }] },
    "impossible",
    TOWN,
  ],
])("an unsure planner, with a critic that %s", async (_, criticSkills, settings, status, town) => {
  const club = new Club();
  const guided = await guidedBy(criticSkills, settings);
  expect(await play(guided, "Change the town of Gus Lund to Dover", club)).toMatchObject({
    status,
  });
  expect(club.members[6].town).toBe(town);
});

test("an unsure reading needs the critic's yes, also where giving up is barred", async () => {
  const instruction = "Change the town of Gus Lund to Dover";
  const observation = { instruction, history: [], screen: new Club().screen() };
  const avoid = new Set([actionKey({ type: "finish", status: "impossible" })]);
  expect(await (await guidedBy(skills))(observation, avoid)).toMatchObject({ type: "click" });
  expect(await (await guidedBy([]))(observation, avoid)).toBeUndefined();
});

test("fine-tuning teaches it a step that its skills would give up on", async () => {
  const steps = fiveOf((name) =>
    demonstrate("leave", `Print a badge for ${name}`, ["Members"]).slice(0, 1),
  );
  const data = observeSteps([...steps, ...clubSteps.slice(0, 7)]);
  const { observation } = data[0];
  expect(await (await deciderOf(skilled))(observation)).toMatchObject({ status: "impossible" });
  const settings = { ...training, steps: 150, learningRate: 0.03, onStep: async () => {} };
  const decide = await deciderOf((await fineTune(skilled, data, settings)).model);
  expect(await decide(observation)).toMatchObject({ type: "click", element: "1" });
  const club = new Club();
  await play(decide, "Change the town of Gus Lund to Dover", club);
  expect(club.members[6].town).toBe("Dover");
});

test("GRPO moves the chance of what its skills suggest", async () => {
  const data = observeSteps(
    demonstrate("remove", "Delete the member Gus Lund", open("Gus Lund")),
  ).slice(0, 1);
  const { model } = await reinforce(skilled, data, {
    ...{
      ...training,
      steps: 20,
      passes: 1,
      groupSize: 8,
      learningRate: 0.03,
      temperature: 5,
      clip: 0.2,
      kl: 0,
    },
    judge: async (groups) =>
      groups.map(({ plans }) =>
        plans.map((plan) => ({ plan, reward: Number(plan.intended?.element === "0") })),
      ),
    onBatch: async () => {},
  });
  const chanceOf = async (each) => {
    const { element, probability } = await (await deciderOf(each))(data[0].observation);
    return element === "1" ? probability : 0;
  };
  expect(await chanceOf(model)).toBeLessThan((await chanceOf(skilled)) - 0.01);
});

test("a further wording counts only with all of its job's slots, and no others", () => {
  const [move] = skills;
  expect(templateOf(move)).toBe("Change the town of {members} to {town}");
  expect(rewordingOf("{town} is where {members} lives", move)).toEqual([
    1,
    " is where ",
    0,
    " lives",
  ]);
  expect(rewordingOf("Move {members}", move)).toBeUndefined();
  expect(rewordingOf("Move {members} to {town} on {day}", move)).toBeUndefined();
});
