import { expect, test } from "@playwright/test";
import { loadAgent } from "@tandem/agent";

// A user's test, in a project that has only the packed package. The server at JOBS restores the
// app for a job, and judges what was done.

const post = async (path: string, body: object) =>
  (
    await fetch(`${process.env.JOBS}${path}`, { method: "POST", body: JSON.stringify(body) })
  ).json();

for (let job = 0; job < Number(process.env.JOB_COUNT); job++) {
  test(`job ${job}`, async ({ page, context }) => {
    const agent = await loadAgent("clerk.agent.json");
    const { url, instruction, maxSteps, cookies, expected } = await post("/start", { job });
    await context.addCookies(cookies);
    await page.goto(url);
    const { ending, steps } = await agent.run(page, instruction, { maxSteps, approval: "none" });
    const actions = steps.map(({ action }) => action);
    expect({ ending, actions, ...(await post("/judge", { job })) }).toEqual(expected);
  });
}
