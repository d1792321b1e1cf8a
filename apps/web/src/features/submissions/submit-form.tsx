"use client";

import { type Declaration, levels, sights } from "@tandem/core/scoring";
import type { ReactNode } from "react";
import { confirmName } from "#features/names/confirm-name.ts";
import { UploadButton } from "#features/uploads/upload-button.tsx";
import { useUpload } from "#features/uploads/use-upload.ts";
import { apiClient } from "#ui/api-client.ts";
import { useForm } from "#ui/use-form.tsx";
import type { ProtocolOption } from "./protocol-options.ts";

interface Properties {
  dataset: { id: string; protocol: string; splits: string[] };
  protocols: readonly ProtocolOption[];
  /** The name that an entry gets unless it is given one. */
  sender: string;
}

const UNKNOWN = { value: "", label: "unknown" };
const amount = { type: "number", min: 0, step: "any", placeholder: "unknown" };

type Declared = Partial<Record<`declared.${keyof Declaration}`, string>>;
type Values = Declared & Record<"name" | "split" | "protocol" | "level" | "screenRule", string>;

/** What the lab cannot tell from predictions. A field that is left alone stays unknown. */
function declarationOf(texts: Declared): Declaration {
  const { "declared.saw": saw, "declared.trainedOnThese": trained } = texts;
  const number = (text?: string): number | undefined => (text ? Number(text) : undefined);
  return {
    saw: saw ? sights.filter((sight) => saw.includes(sight)) : undefined,
    trainedOnThese: trained ? trained === "yes" : undefined,
    cost: number(texts["declared.cost"]),
    secondsPerStep: number(texts["declared.secondsPerStep"]),
  };
}

export function SubmitForm({ dataset, protocols, sender }: Properties): ReactNode {
  const uploading = useUpload();
  const first = dataset.splits.find((each) => each.startsWith("test")) ?? dataset.splits[0] ?? "";
  const form = useForm<Values>(
    { name: "", split: first, protocol: dataset.protocol, level: "high", screenRule: "" },
    uploading.problems,
    { beside: true },
  );
  const { name, split, level, screenRule } = form.values;
  const protocol = protocols.find((each) => each.name === form.values.protocol);

  const submit = uploading.onSubmit(
    async (upload) => {
      const { id } = await apiClient.submissions.submit.mutate({
        dataset: dataset.id,
        name: name || undefined,
        split,
        protocol: protocol?.name,
        level: levels.find((each) => each === level),
        screenRule: screenRule || undefined,
        declared: declarationOf(form.values),
        upload,
      });
      return `/submissions/${id}`;
    },
    async () => !name || confirmName({ kind: "entry", name, dataset: dataset.id }),
  );

  return (
    <form onSubmit={submit} className="flex flex-col gap-3">
      <div className="card divide-y divide-line *:px-4 *:py-2.5">
        {form.files("Predictions", "One file, with a prediction for each step of the split.", {
          required: true,
          onChange: uploading.onChange,
        })}
        {form.field("name", "Name", {
          help: "On the leaderboard. Left empty, it gets one that is free.",
          placeholder: sender,
        })}
        {form.field("split", "Split", {
          help: "The steps that it predicts.",
          options: dataset.splits,
        })}
        {form.field("protocol", "Protocol", {
          help: protocol?.description,
          options: protocols.map((each) => each.name),
        })}
        {form.field("level", "Level", {
          help: "Low if the model also saw each step's own instruction.",
          options: levels,
        })}
        {form.field("screenRule", "Screen rule", {
          help: "How screens were cut down to candidates or tiles. It ranks with the same text.",
          placeholder: "none",
        })}
        {form.field("declared.saw", "Saw", {
          help: "What the model was shown. The leaderboard marks this and the rest as declared.",
          options: [UNKNOWN, ...sights, sights.join(" and ")],
        })}
        {form.field("declared.trainedOnThese", "Trained on this split", {
          help: "Whether the model learned from these very steps.",
          options: [UNKNOWN, "no", "yes"],
        })}
        {form.field("declared.cost", "Cost", {
          help: "Of all the predictions, in US dollars.",
          ...amount,
        })}
        {form.field("declared.secondsPerStep", "Latency", {
          help: "The model's seconds for one step.",
          ...amount,
        })}
      </div>
      {form.otherProblems()}
      <UploadButton uploading={uploading}>Submit</UploadButton>
    </form>
  );
}
