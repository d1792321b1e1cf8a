"use client";

import type { Role } from "@tandem/core/agents";
import type { DialectName } from "@tandem/core/llm";
import { type ReactNode, type SyntheticEvent, useState } from "react";
import { confirmName } from "#features/names/confirm-name.ts";
import { UploadButton } from "#features/uploads/upload-button.tsx";
import { useUpload } from "#features/uploads/use-upload.ts";
import { apiClient } from "#ui/api-client.ts";
import { Choice } from "#ui/choice.tsx";
import { Field, Problems, problemsAt, problemsBesides } from "#ui/field.tsx";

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
  const [texts, setTexts] = useState({ name: "", base: "" });
  const [files, setFiles] = useState<File[]>([]);
  const [job, setJob] = useState<(typeof JOBS)[number]["value"]>(PLANNER);
  const [dialect, setDialect] = useState<DialectName>();
  const [gpus, setGpus] = useState(1);
  const uploading = useUpload();
  const { problems } = uploading;

  function submit(event: SyntheticEvent): void {
    event.preventDefault();
    const { name, base } = texts;
    uploading.run(
      files,
      (upload) =>
        apiClient.models.register.mutate({
          ...job,
          name,
          base: base || undefined,
          dialect,
          gpus,
          upload,
        }),
      () => confirmName({ kind: "model", name }),
    );
  }

  const text = (
    key: keyof typeof texts,
    label: string,
    help: string,
    placeholder: string,
  ): ReactNode => (
    <Field label={label} help={help} problems={problemsAt(problems, key)}>
      {(control) => (
        <input
          {...control}
          className="input"
          required={key === "name"}
          placeholder={placeholder}
          value={texts[key]}
          onChange={({ target }) => setTexts({ ...texts, [key]: target.value })}
        />
      )}
    </Field>
  );

  return (
    <form onSubmit={submit} className="card flex flex-col gap-4 p-4">
      <div className="grid gap-4 lg:grid-cols-3">
        {text("name", "Name", "Experiments and agents use it.", "my-grounder")}
        {text(
          "base",
          "Base model",
          "A Hugging Face name, or a folder on the workers.",
          "Qwen/Qwen2.5-VL-3B-Instruct",
        )}
        <Field
          label="Adapter"
          help="Optional: PEFT's two files, or a zip of them."
          problems={problemsAt(problems, "upload")}
        >
          {(control) => (
            <input
              {...control}
              type="file"
              multiple
              accept=".zip,.json,.safetensors"
              onChange={({ target }) => setFiles([...(target.files ?? [])])}
            />
          )}
        </Field>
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
      <Problems problems={problemsBesides(problems, ["name", "base", "upload"])} />
      <div>
        <UploadButton uploading={uploading}>Register</UploadButton>
      </div>
    </form>
  );
}
