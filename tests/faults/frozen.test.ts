import { expect, onTestFinished, test } from "vitest";
import { Service } from "../../apps/cli/src/lab/service.ts";

function serve(script: string): Service {
  const options = { name: "script", cwd: ".", env: {}, graceSeconds: 1, frozenSeconds: 5 };
  const service = new Service({ ...options, parameters: ["--eval", script] });
  onTestFinished(() => service.stop());
  return service;
}

test("a service that freezes is started again, and one that only waits is not", async () => {
  const waiting = serve("setInterval(() => undefined, 60_000)");
  const frozen = serve("Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0)");
  await expect.poll(() => frozen.failures).toBe(2);
  expect(waiting.failures).toBe(0);
});
