"use client";

import type { Declaration } from "@tandem/core/scoring";
import { type ReactNode, type SyntheticEvent, useState } from "react";
import { confirmName } from "#features/names/confirm-name.ts";
import { UploadButton } from "#features/uploads/upload-button.tsx";
import { useUpload } from "#features/uploads/use-upload.ts";
import { apiClient } from "#ui/api-client.ts";
import { Field, Problems, problemsAt, problemsBesides } from "#ui/field.tsx";
import { DeclarationFields } from "./declaration-fields.tsx";
import type { ProtocolOption } from "./protocol-options.ts";

interface Properties {
  dataset: { id: string; protocol: string; splits: string[] };
  protocols: readonly ProtocolOption[];
  /** The name that an entry gets unless it is given one. */
  sender: string;
}

export function SubmitForm({ dataset, protocols, sender }: Properties): ReactNode {
  const [files, setFiles] = useState<File[]>([]);
  const [name, setName] = useState("");
  const [split, setSplit] = useState(
    dataset.splits.find((each) => each.startsWith("test")) ?? dataset.splits[0],
  );
  const [protocolName, setProtocolName] = useState(dataset.protocol);
  const [level, setLevel] = useState<"high" | "low">("high");
  const protocol = protocols.find((each) => each.name === protocolName);
  const [screenRule, setScreenRule] = useState("");
  const [declared, setDeclared] = useState<Declaration>({});
  const uploading = useUpload();
  const { problems } = uploading;

  function submit(event: SyntheticEvent): void {
    event.preventDefault();
    uploading.run(
      files,
      async (upload) => {
        const { id } = await apiClient.submissions.submit.mutate({
          dataset: dataset.id,
          name: name || undefined,
          split,
          protocol: protocol?.name,
          level,
          screenRule: screenRule || undefined,
          declared,
          upload,
        });
        return `/submissions/${id}`;
      },
      async () => !name || confirmName({ kind: "entry", name, dataset: dataset.id }),
    );
  }

  return (
    <form onSubmit={submit} className="flex flex-col gap-3">
      <div className="card divide-y divide-line *:px-4 *:py-2.5">
        <Field
          beside
          label="Predictions"
          help="One file, with a prediction for each step of the split."
          problems={problemsAt(problems, "upload")}
        >
          {(control) => (
            <input
              {...control}
              type="file"
              required
              onChange={({ target }) => setFiles([...(target.files ?? [])])}
            />
          )}
        </Field>
        <Field
          beside
          label="Name"
          help="On the leaderboard. Left empty, it gets one that is free."
          problems={problemsAt(problems, "name")}
        >
          {(control) => (
            <input
              {...control}
              className="input"
              placeholder={sender}
              value={name}
              onChange={({ target }) => setName(target.value)}
            />
          )}
        </Field>
        <Field
          beside
          label="Split"
          help="The steps that it predicts."
          problems={problemsAt(problems, "split")}
        >
          {(control) => (
            <select
              {...control}
              className="input"
              value={split}
              onChange={({ target }) => setSplit(target.value)}
            >
              {dataset.splits.map((each) => (
                <option key={each} value={each}>
                  {each}
                </option>
              ))}
            </select>
          )}
        </Field>
        <Field
          beside
          label="Protocol"
          help={protocol?.description}
          problems={problemsAt(problems, "protocol")}
        >
          {(control) => (
            <select
              {...control}
              className="input"
              value={protocolName}
              onChange={({ target }) => setProtocolName(target.value)}
            >
              {protocols.map((each) => (
                <option key={each.name}>{each.name}</option>
              ))}
            </select>
          )}
        </Field>
        <Field
          beside
          label="Level"
          help="Low if the model also saw each step's own instruction."
          problems={problemsAt(problems, "level")}
        >
          {(control) => (
            <select
              {...control}
              className="input"
              value={level}
              onChange={({ target }) => setLevel(target.value === "low" ? "low" : "high")}
            >
              <option>high</option>
              <option>low</option>
            </select>
          )}
        </Field>
        <Field
          beside
          label="Screen rule"
          help="How screens were cut down to candidates or tiles. It ranks with the same text."
          problems={problemsAt(problems, "screenRule")}
        >
          {(control) => (
            <input
              {...control}
              className="input"
              placeholder="none"
              value={screenRule}
              onChange={({ target }) => setScreenRule(target.value)}
            />
          )}
        </Field>
        <DeclarationFields declared={declared} problems={problems} onChange={setDeclared} />
      </div>
      <Problems
        problems={problemsBesides(problems, [
          "upload",
          "name",
          "split",
          "protocol",
          "level",
          "screenRule",
          "declared",
        ])}
      />
      <UploadButton uploading={uploading}>Submit</UploadButton>
    </form>
  );
}
