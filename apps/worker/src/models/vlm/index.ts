export { VlmBackend } from "./backend.ts";
export { findPython, findTrainer } from "./install.ts";
export { serverFor, sourceOf } from "./machine.ts";
export { VlmTrainer } from "./trainer.ts";
