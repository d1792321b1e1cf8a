export * from "./assessment.ts";
export * from "./critic-loss.ts";
export * from "./labelled-steps.ts";
export * from "./negatives.ts";
export * from "./reference-judge.ts";
export * from "./replay-judge.ts";
export * from "./self-play.ts";
