import { Worker } from "node:worker_threads";
import { messageOf } from "@tandem/core/common";
import { type Call, calls } from "./calls.ts";

// A query that never ends blocks this thread, so another watches for the parent's death.
const watch = `setInterval(() => {
  try { process.kill(${process.ppid}, 0) } catch { process.kill(process.pid, "SIGKILL") }
}, 1000)`;
new Worker(watch, { eval: true }).unref();

process.on("message", async (call: Call) => {
  try {
    const result = await (call.name === "drawTask"
      ? calls.drawTask(...call.args)
      : calls.judgeGoal(...call.args));
    process.send?.({ result });
  } catch (error) {
    process.send?.({ error: messageOf(error) });
  }
});
// Ctrl-C reaches the whole process group. This one ends with its parent.
process.on("SIGINT", () => undefined);
process.send?.({ result: "ready" });
