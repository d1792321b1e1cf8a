import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { expect, it, onTestFinished } from "vitest";
import { startScriptedServer } from "../../apps/worker/src/models/endpoint/testing/scripted-server.ts";

const SCRIPT = `import json, sys, tandem_rewards
tandem_rewards.PAUSES = (0, 0)
print(tandem_rewards.tandem_reward([json.loads(sys.argv[1])], ["{}"]))`;

/** Runs the plugin against a lab that gives these replies in turn. */
async function reward(completion, replies) {
  const server = await startScriptedServer(() => replies.shift(), { path: "/api/v1/rewards" });
  onTestFinished(() => server.close());
  const result = promisify(execFile)("python3", ["-B", "-c", SCRIPT, JSON.stringify(completion)], {
    cwd: new URL("../../examples/trainers", import.meta.url),
    env: { ...process.env, TANDEM_URL: server.url, TANDEM_TOKEN: "token" },
  });
  return { ...(await result.catch((failure) => failure)), requests: server.requests };
}
const failure = (status, headers) => new Response(`It is ${status}`, { status, headers });

it("outlasts a lab's restart, and sends a message's tool calls as text", async () => {
  const call = { name: "computer_use", arguments: { action: "wait" } };
  const message = { role: "assistant", tool_calls: [{ type: "function", function: call }] };
  const replies = [failure(502), failure(429), Response.json({ rewards: [0.5] })];
  const { stdout, requests } = await reward([message], replies);
  expect(stdout).toBe("[0.5]\n");
  expect(requests[2].completions[0].text).toBe(
    '<tool_call>\n{"name": "computer_use", "arguments": {"action": "wait"}}\n</tool_call>',
  );
});

it.each([
  ["bad input", [failure(400)]],
  ["a daily cap", [failure(429, { "retry-after": "7200" })]],
  ["a lasting outage", [failure(503), failure(503), failure(503)]],
])("gives up at %s, with the lab's reason", async (_, replies) => {
  const [tries, { status }] = [replies.length, replies[0]];
  const { stderr, requests } = await reward("text", replies);
  expect(stderr).toContain(`RuntimeError: Tandem gave no rewards: It is ${status}`);
  expect(requests).toHaveLength(tries);
});
