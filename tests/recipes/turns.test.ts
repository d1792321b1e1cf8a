import { setTimeout as sleep } from "node:timers/promises";
import { startServer } from "@tandem/browser/testing";
import { range } from "@tandem/core/common";
import { ownSuiteSchema } from "@tandem/core/environments";
import { addSite, addSuite, endExperiment, findExperiment, findSite } from "@tandem/db";
import { afterAll, afterEach, expect, onTestFinished, test } from "vitest";
import { awaitTurn } from "../../apps/worker/src/environments/site/turn.ts";
import { handlers } from "../../apps/worker/src/jobs/index.ts";
import { refusal } from "../../apps/worker/src/models/endpoint/testing/scripted-server.ts";
import {
  addServedAgent,
  addUntrainedAgent,
  evaluationOf,
  GIVE_UP,
  gate,
} from "./testing/agents.ts";
import { eventually, openTestLab } from "./testing/lab.ts";

const TASKS = ["click-test", "click-button", "click-link", "focus-text"];

const lab = await openTestLab({ TANDEM_RUNNERS: "2" });
const { db } = lab.store;
const site = await startServer();
const untrained = await addUntrainedAgent(lab.store, "untrained");
await addSite(lab.store, {
  name: "shop",
  origins: [site.origin],
  disposable: true,
  signInUrl: null,
});
const start = site.serve("<button>Buy</button>");
const tasks = ["a", "b", "c"].map((name) => ({
  name,
  start,
  instruction: name,
  check: { textVisible: "Bought" },
}));
await addSuite(db, ownSuiteSchema.parse({ name: "shop", site: "shop", tasks }), "test");

afterEach(async () => {
  for (const { id } of await lab.rows("select id from experiments"))
    await endExperiment(db, id, { status: "cancelled" });
});
afterAll(() => lab.close());

let seed = 0;
/** No stored stage answers it. */
const runSmall = async (member) =>
  (await lab.ending(await lab.submit(evaluationOf(untrained, [seed++]), member))).status;
const statusOf = async (id) => (await findExperiment(db, id)).status;
const onShop = ({ name }, seeds) => ({ recipe: "evaluate", agent: name, suite: "shop", seeds });
const slowAgent = () => addServedAgent(lab.store, () => sleep(500, GIVE_UP));

async function heldAgent(options) {
  const { open, opened } = gate();
  const agent = await addServedAgent(lab.store, () => opened.then(() => GIVE_UP), options);
  return { ...agent, open };
}

test("a small run ends before even one job of another member's large run", async () => {
  const agent = await slowAgent();
  const large = await lab.submit(evaluationOf(agent, range(25), TASKS), "ann");
  await eventually(() => agent.requests.length > 2);
  expect(await runSmall("bob")).toBe("succeeded");
  const jobs = await lab.rows(
    `select status from jobs join experiment_stages using (stage_key) where experiment_id = '${large}'`,
  );
  expect(jobs.map(({ status }) => status)).not.toContain("succeeded");
});

test("a member gets a runner even behind jobs that cannot make way", async () => {
  const agent = await heldAgent({ limits: { timeoutSeconds: 600 } });
  await lab.submit(evaluationOf(agent, [0], TASKS), "ann");
  await eventually(() => agent.requests.length === 2);
  expect(await runSmall("bob")).toBe("succeeded");
  expect(agent.requests).toHaveLength(2);
});

test("jobs that wait for their site leave the runners to others, and then all play", async () => {
  const agent = await heldAgent();
  const id = await lab.submit(onShop(agent, [0]));
  await eventually(() => agent.requests.length === 1);
  expect(await runSmall()).toBe("succeeded");
  expect(agent.requests).toHaveLength(1);
  agent.open();
  expect(await lab.ending(id)).toMatchObject({ metrics: { successRate: { n: 3 } } });
});

test("an evaluation makes way on its site for an outside agent's episode", async () => {
  const agent = await slowAgent();
  await lab.submit(onShop(agent, range(25)));
  await eventually(() => agent.requests.length > 0);
  const turn = await awaitTurn(await findSite(db, "shop"), 1, lab);
  onTestFinished(() => turn.end());
  expect(agent.requests.length).toBeLessThan(25);
});

test("jobs that wait for an endpoint's place leave the runners to others", async () => {
  const agent = await heldAgent({ limits: { concurrency: 1, timeoutSeconds: 600 } });
  await lab.submit(evaluationOf(agent, [0], TASKS));
  await eventually(() => agent.requests.length === 1);
  expect(await runSmall()).toBe("succeeded");
});

test("jobs that an endpoint has told to wait leave the runners to others", async () => {
  const agent = await addServedAgent(lab.store, () =>
    refusal(429, "Slow down", { "retry-after": "290" }),
  );
  const id = await lab.submit(evaluationOf(agent, [0], TASKS));
  await eventually(() => agent.requests.length >= 2);
  expect(await runSmall()).toBe("succeeded");
  expect(await statusOf(id)).toBe("running");
});

test("forty runs that wait for an absent GPU keep no other run waiting", async () => {
  // No compact job really asks for one.
  const { gpus: usual } = handlers.initialise;
  handlers.initialise.gpus = async () => 1;
  onTestFinished(() => {
    handlers.initialise.gpus = usual;
  });
  for (const each of range(40)) await lab.submit({ recipe: "explore", seed: each });
  expect(await runSmall()).toBe("succeeded");
});
