export { VlmBackend } from "./backend.ts";
export { serverFor, sourceOf } from "./machine.ts";
export { VlmTrainer } from "./trainer.ts";
