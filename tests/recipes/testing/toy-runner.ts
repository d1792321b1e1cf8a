import "./toy-kind.ts";

await import("../../../apps/worker/src/runner/main.ts");
