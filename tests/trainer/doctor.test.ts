import { rm } from "node:fs/promises";
import { expect, it, onTestFinished } from "vitest";
import { tandem, temporaryFolder } from "../testing/command.ts";

async function trainingWith(variables) {
  const home = await temporaryFolder();
  onTestFinished(() => rm(home, { recursive: true }));
  const env = { TANDEM_HOME: home, HF_HUB_OFFLINE: "1", ...variables };
  const { status, stdout } = await tandem(["doctor", "--train", "--json"], { env });
  return { exit: status, ...JSON.parse(stdout).checks.find(({ name }) => name === "training") };
}

it("trains a tiny model with no download", async () => {
  expect(await trainingWith({})).toMatchObject({
    exit: 0,
    detail: expect.stringContaining("fine-tuned a tiny model and ran GRPO"),
  });
});

it("names the GPU that PyTorch cannot use", async () => {
  expect(await trainingWith({ TANDEM_GPUS: "63" })).toMatchObject({
    exit: 1,
    status: "failed",
    detail: expect.stringMatching(/^GPU 63.*PyTorch finds no GPU/),
  });
});
