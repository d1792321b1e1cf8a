import { handlers } from "../../../apps/worker/src/jobs/index.ts";

// A worker that dies when it merges an evaluation of this task, as it would for lack of memory.
const { merge } = handlers.play;
handlers.play.merge = (input, ...rest) => {
  if (input.tasks.includes("click-link")) process.kill(process.pid, "SIGKILL");
  return merge(input, ...rest);
};
await import("../../../apps/worker/src/main.ts");
