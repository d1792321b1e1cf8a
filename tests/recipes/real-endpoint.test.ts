import {
  findExperiment,
  labAuthor,
  listRunUsage,
  listStagesOfOperation,
  submitSystemRun,
  totalUsage,
} from "@tandem/db";
import { expect, it, onTestFinished } from "vitest";
import { openEndpoint } from "../../apps/worker/src/models/endpoint/backend.ts";
import { EndpointChat } from "../../apps/worker/src/models/endpoint/endpoint-chat.ts";
import { addTestEndpoint } from "../../apps/worker/src/models/endpoint/testing/endpoints.ts";
import { openTestLab } from "./testing/lab.ts";

const { TANDEM_TEST_ENDPOINT: url, TANDEM_TEST_MODEL: model, TANDEM_TEST_KEY: key } = process.env;
const apis = (process.env.TANDEM_TEST_APIS ?? "openai-chat").split(",");
const SLOW = { timeout: 1_800_000 };

// It asks only that the client works, not that the model is any good. See CONTRIBUTING.md.
it.runIf(url).each(apis)("works against a real server through %s", SLOW, async (api) => {
  const lab = await openTestLab({ TANDEM_RUNNERS: "1" });
  onTestFinished(() => lab.close());
  const { store } = lab;
  const { name, modelId } = await addTestEndpoint(
    store,
    { url },
    {
      api,
      model,
      key,
      role: "grounder",
      maxTokens: 16,
      limits: { timeoutSeconds: 300 },
      prompt: { dialect: "qwen2-vl", maxPixels: 200_704 },
    },
  );

  const chat = new EndpointChat(await openEndpoint({ store }, modelId));
  const messages = [{ role: "user", text: "Name a colour." }];
  const [samples, [greedy]] = await chat.complete([
    { messages, count: 5, temperature: 1 },
    { messages, count: 1, temperature: 0, rivals: true },
  ]);
  console.log(JSON.stringify({ samples: samples.map(({ text }) => text), greedy }));
  expect(samples).toHaveLength(5);
  expect(new Set(samples.map(({ text }) => text)).size).toBeGreaterThan(1);
  expect(greedy.text).not.toBe("");

  const { id } = await submitSystemRun(
    store,
    { name, systemRecipe: "test-endpoint", settings: { model: modelId } },
    labAuthor("test"),
  );
  await expect
    .poll(async () => (await findExperiment(store.db, id)).finishedAt, { ...SLOW, interval: 2000 })
    .not.toBeNull();
  expect(await lab.ending(id)).toMatchObject({ status: "succeeded" });
  const [{ output }] = await listStagesOfOperation(store.db, id, "testEndpoint");
  const usage = totalUsage(await listRunUsage(store.db, id));
  console.log(JSON.stringify({ ...output, usage }));
  expect(output.checks.filter(({ outcome }) => outcome === "failed")).toEqual([]);
  expect(usage.calls).toBe(output.calibration.trials.length);
});
