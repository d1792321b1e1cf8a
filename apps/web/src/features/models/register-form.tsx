"use client";

import type { Role } from "@tandem/core/agents";
import type { DialectName } from "@tandem/core/llm";
import { type ReactNode, useState } from "react";
import { confirmName } from "#features/names/confirm-name.ts";
import { UploadButton } from "#features/uploads/upload-button.tsx";
import { useUpload } from "#features/uploads/use-upload.ts";
import { apiClient } from "#ui/api-client.ts";
import { Choice } from "#ui/choice.tsx";
import { useForm } from "#ui/use-form.tsx";

const PLANNER = { role: "planner", points: false } as const;
const JOBS: { label: string; value: { role: Role; points: boolean } }[] = [
  { label: "Planner", value: PLANNER },
  { label: "Planner that points by itself", value: { role: "planner", points: true } },
  { label: "Grounder", value: { role: "grounder", points: false } },
  { label: "Critic", value: { role: "critic", points: false } },
];
const DEVICES = [
  { label: "A GPU, or vLLM", value: 1 },
  { label: "The CPU", value: 0 },
];

export function RegisterForm({ dialects }: { dialects: readonly DialectName[] }): ReactNode {
  const [job, setJob] = useState<(typeof JOBS)[number]["value"]>(PLANNER);
  const [dialect, setDialect] = useState<DialectName>();
  const [gpus, setGpus] = useState(1);
  const uploading = useUpload();
  const form = useForm({ name: "", base: "" }, uploading.problems);
  const { name, base } = form.values;
  const model = { ...job, name, base: base || undefined, dialect, gpus };
  const submit = uploading.onSubmit(
    (upload) => apiClient.models.register.mutate({ ...model, upload }),
    () => confirmName({ kind: "model", name }),
  );

  return (
    <form onSubmit={submit} className="card flex flex-col gap-4 p-4">
      <div className="grid gap-4 lg:grid-cols-3">
        {form.field("name", "Name", {
          help: "Experiments and agents use it.",
          placeholder: "my-grounder",
          required: true,
        })}
        {form.field("base", "Base model", {
          help: "A Hugging Face name, or a folder on the workers.",
          placeholder: "Qwen/Qwen2.5-VL-3B-Instruct",
        })}
        {form.files("Adapter", "Optional: PEFT's two files, or a zip of them.", {
          multiple: true,
          accept: ".zip,.json,.safetensors",
          onChange: uploading.onChange,
        })}
        <Choice label="Role" options={JOBS} value={job} onChange={setJob} />
        <Choice
          label="Dialect"
          options={[
            { label: "By the base model's architecture", value: undefined },
            ...dialects.map((value) => ({ label: value, value })),
          ]}
          value={dialect}
          onChange={setDialect}
        />
        <Choice label="Runs on" options={DEVICES} value={gpus} onChange={setGpus} />
      </div>
      {form.otherProblems()}
      <div>
        <UploadButton uploading={uploading}>Register</UploadButton>
      </div>
    </form>
  );
}
