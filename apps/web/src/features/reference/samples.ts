const screen = {
  width: 200,
  height: 100,
  elements: [{ id: "save", role: "button", text: "Save", box: [20, 20, 80, 50] }],
};
const click = { type: "click", point: [50, 35] };
const step = { episode: "e1", index: 0, instruction: "Click Save", screen, action: click };
const experiment = { name: "first-try", recipe: "explore", suite: "miniwob/quick" };
const rule = { kind: "never", target: "Delete account" };
const rename = { to: "better-name" };
const pair = { after: "$RESULT", before: "$OTHER_RESULT" };

/**
 * What the reference's samples send, where the schema's required fields do not make a request that
 * works. A text that starts with `$` is a shell variable, for what only the reader's lab knows.
 */
export const samples: Record<string, Record<string, unknown>> = {
  "GET /comparisons": pair,
  "GET /comparisons/items": { ...pair, change: "improved" },
  "GET /comparisons/runs": { ids: "$EXPERIMENT,$OTHER_EXPERIMENT" },
  "GET /names": { kind: "agent", name: "$AGENT" },
  "PATCH /endpoints/{id}": { dailyCap: 10 },
  "PATCH /sites/{id}": { readOnlyUrls: ["/search"] },
  "POST /agents": { name: "assembled", planner: "$AGENT", grounder: "$AGENT" },
  "POST /agents/{name}/act": { instruction: "Click Save", screen },
  "POST /browsers": { site: "$SITE" },
  "POST /browsers/{id}/commands": { command: { type: "act", action: click } },
  "POST /endpoints": {
    name: "served",
    role: "planner",
    url: "$SERVER_URL",
    model: "Qwen/Qwen2.5-VL-3B-Instruct",
  },
  "POST /entries": { name: "my-agent", suite: "miniwob/quick" },
  "POST /episodes": { suite: "miniwob/quick" },
  "POST /episodes/{id}/step": { action: click },
  "POST /experiments": experiment,
  "POST /experiments/{id}/tags": { add: ["baseline"] },
  "POST /imports": { name: "my-steps", upload: "$UPLOAD" },
  "POST /leaderboards/{key}/figures": { name: "Their model", value: 0.5, source: "Their paper" },
  "POST /mcp": { jsonrpc: "2.0", id: 1, method: "tools/list" },
  "POST /models": { name: "qwen", role: "planner", base: "Qwen/Qwen2.5-VL-3B-Instruct" },
  "POST /names/experiment": experiment,
  "POST /results/{id}/rescore": { protocol: "mind2web" },
  "POST /rewards": {
    completions: [{ role: "planner", points: true, step, text: JSON.stringify(click) }],
  },
  "POST /rules": rule,
  "POST /shares": { board: "$LEADERBOARD" },
  "POST /sites": { name: "staging", origins: ["https://staging.example.com"] },
  "POST /sites/{id}/sign-in": {
    state: { cookies: [{ name: "session", value: "$COOKIE", domain: "$SITE_HOST" }] },
  },
  "POST /submissions": {
    dataset: "$DATASET",
    predictions: [{ episode: "e1", index: 0, action: click }],
  },
  "POST /suites": {
    name: "shop",
    site: "$SITE",
    tasks: [
      {
        name: "orders",
        start: "/",
        instruction: "Open the orders.",
        check: { urlIncludes: "/orders" },
      },
    ],
  },
  "POST /tasks": {
    agent: "$AGENT",
    url: "$START_URL",
    instruction: "Open the orders.",
    check: { urlIncludes: "/orders" },
  },
  "POST /agents/{name}/rename": rename,
  "POST /datasets/{name}/rename": rename,
  "POST /endpoints/{id}/rename": { to: "better-server" },
  "POST /models/{id}/rename": rename,
  "POST /submissions/{id}/rename": rename,
  "POST /suites/{name}/rename": rename,
  "POST /tokens": { name: "my-script" },
  "PUT /experiments/{id}/budget": { dollars: 5 },
  "PUT /experiments/{id}/note": { note: "The baseline for this week." },
  "PUT /rules/{id}": rule,
  "PUT /uploads/{id}": { path: "steps.jsonl" },
};
