import { expect, vi } from "vitest";
import { isFinished } from "../../../packages/core/src/experiments/experiment.ts";
import type { BreakableLab } from "./lab.ts";
import { addHeldAgent, HELD_FROM } from "./model.ts";

export const evaluationOf = (agent: string) => ({
  ...{ recipe: "evaluate", agent, suite: "miniwob", tasks: ["enter-text"] },
  seeds: [1, 2, 3, 4, 5, 6],
});

export async function submit(lab: BreakableLab, document: object): Promise<string> {
  return (await lab.api("/experiments", document)).id;
}

/** Starts an evaluation, and returns when it has stored two episodes and is within the third. */
export async function startMidRun(lab: BreakableLab, send = submit) {
  const agent = await addHeldAgent(lab);
  const id = await send(lab, evaluationOf(agent.name));
  await expect.poll(() => agent.requests.length).toBe(HELD_FROM);
  expect((await lab.api(`/experiments/${id}/episodes`)).items).toHaveLength(2);
  return { id, ...agent };
}

export function ending(lab: BreakableLab, id: string) {
  const ended = async () => {
    const run = await lab.api(`/experiments/${id}`);
    if (!isFinished(run.status)) throw new Error(`The run is still ${run.status}`);
    return run;
  };
  // It asks again after an error too, since the lab may not be back yet.
  return vi.waitFor(ended, { timeout: 120_000, interval: 300 });
}

export function jobsOf(lab: BreakableLab, id: string) {
  return lab.rows(
    `select jobs.*, operation from jobs join experiment_stages using (stage_key)
     join stages on key = stage_key where experiment_id = $1`,
    id,
  );
}

export async function warningsOf(lab: BreakableLab, id: string): Promise<string[]> {
  const { items } = await lab.api(`/experiments/${id}/logs?level=warning`);
  return items.map(({ message }) => message);
}

/** Everything about an ended evaluation that a fault must not change. */
export async function figuresOf(lab: BreakableLab, id: string) {
  const { status, error, metrics } = await ending(lab, id);
  const [listed, results, usage] = await Promise.all(
    ["episodes", "results", "usage"].map((part) => lab.api(`/experiments/${id}/${part}`)),
  );
  const episodes = await Promise.all(listed.items.map((each) => lab.api(`/episodes/${each.id}`)));
  const [timed] = await lab.rows(
    `select sum((tally->'timing'->>'steps')::int)::int as steps,
            sum((tally->'timing'->>'seconds')::float) as seconds
     from episodes join experiment_stages using (stage_key) where experiment_id = $1`,
    id,
  );
  const { calls, promptTokens, completionTokens, cost } = usage.total;
  return {
    ...{ status, error, metrics },
    episodes: episodes.map(({ seed, reward, steps }) => ({
      ...{ seed, reward },
      actions: steps.map(({ action }) => action),
    })),
    // The time itself varies, but it is to be the mean over every step.
    stepsInMeanTime: results.items.map((each) => Math.round(timed.seconds / each.secondsPerStep)),
    timedSteps: timed.steps,
    spending: {
      ...{ calls, promptTokens, completionTokens, cost },
      published: results.items.map((each) => each.cost),
    },
  };
}
