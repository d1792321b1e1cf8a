"use client";

import type { ReactNode } from "react";
import { useForm } from "#ui/use-form.tsx";
import { useMutation } from "#ui/use-mutation.ts";
import { compactExperiment, launch, visionExperiment } from "./experiments.ts";

const KINDS = [
  { value: "compact", label: "A compact model, on the CPU" },
  { value: "vision", label: "A vision-language model" },
];

interface Properties {
  dataset: string;
  hasElements: boolean;
  /** The most that one worker has. */
  gpus: number;
}

export function TrainForm({ dataset, hasElements, gpus }: Properties): ReactNode {
  const { pending, problems, onSubmit } = useMutation();
  const { values, number, field, otherProblems } = useForm<
    Record<"kind" | "base" | "gpus" | "name", string>
  >(
    { kind: "compact", base: "", gpus: String(Math.min(1, gpus)), name: `${dataset}-agent` },
    problems,
  );
  const { kind, name, base } = values;
  const train = onSubmit(() =>
    launch(
      kind === "compact"
        ? compactExperiment(name, dataset, hasElements)
        : visionExperiment(name, dataset, { base, gpus: number("gpus") }),
    ),
  );
  return (
    <form onSubmit={train} className="flex flex-col gap-3">
      {field("kind", "Model", {
        help:
          kind === "compact"
            ? "It starts from random weights, and learns to choose among a screen's elements."
            : "It learns from the screenshots: first by imitation, then by reward.",
        options: KINDS,
      })}
      {kind !== "compact" && [
        field("base", "Base model", {
          path: "start",
          help: "Its name on Hugging Face, or a folder on the workers.",
          placeholder: "Qwen/Qwen2.5-VL-3B-Instruct",
          required: true,
        }),
        field("gpus", "GPUs", {
          path: "lora.gpus",
          help: gpus > 0 ? undefined : "No worker has one. A CPU trains only very small models.",
          type: "number",
          min: 0,
        }),
      ]}
      {field("name", "Name of the agent", { required: true, maxLength: 100 })}
      {otherProblems()}
      <button type="submit" disabled={pending} className="button button-primary self-start">
        Train the agent
      </button>
    </form>
  );
}
