import { test } from "@playwright/test";
import { type Agent, loadAgent } from "@tandem/agent";

// A user's test, in a project that has only the packed package. The server at JOBS restores the
// app for a job, and is then given the result to judge.

const post = async (body: object) =>
  (await fetch(`${process.env.JOBS}`, { method: "POST", body: JSON.stringify(body) })).json();

let agent: Agent;
test.beforeAll(async () => {
  agent = await loadAgent("clerk.agent.json");
});

for (let job = 0; job < Number(process.env.JOB_COUNT); job++) {
  test(`job ${job}`, async ({ page, context }) => {
    const { url, instruction, maxSteps, cookies } = await post({ job });
    await context.addCookies(cookies);
    await page.goto(url);
    const result = await agent.run(page, instruction, { maxSteps, approval: "none" });
    await post({ job, result });
  });
}
