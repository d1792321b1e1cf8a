"use client";

import type { FormatName } from "@tandem/datasets";
import { type ReactNode, useRef, useState } from "react";
import { confirmName } from "#features/names/confirm-name.ts";
import { pathOf } from "#features/uploads/send-files.ts";
import { UploadButton } from "#features/uploads/upload-button.tsx";
import { useUpload } from "#features/uploads/use-upload.ts";
import { apiClient } from "#ui/api-client.ts";
import { useForm } from "#ui/use-form.tsx";

const sources = { files: "File or zip", folder: "Folder", hub: "Hugging Face" };
const MOST_SUGGESTED = 50;

const blank = { name: "", hub: "", entry: "", format: "" };

export function ImportForm({ formats }: { formats: readonly FormatName[] }): ReactNode {
  const [source, setSource] = useState("files");
  const uploading = useUpload();
  const { files, setFiles, onChange } = uploading;
  const form = useForm(blank, uploading.problems);
  const { values } = form;
  const element = useRef<HTMLFormElement>(null);

  const paths = files.map(pathOf);
  const top = paths[0]?.split("/")[0] ?? "";
  const ownName =
    source === "hub" ? (values.hub.split("/")[1] ?? "") : top.replace(/(\.[a-z]{2,8})+$/i, "");
  // An entry is typed from within the chosen folder, but the upload's paths include that folder.
  const prefix = source === "folder" ? `${top}/` : "";
  const entries = paths.filter((path) => !/\.(png|jpe?g|webp)$/i.test(path));

  const start = uploading.onSubmit(
    async (upload) => {
      await apiClient.imports.start.mutate({
        ...(values.name ? { name: values.name } : { defaultName: ownName || values.hub }),
        upload,
        hub: source === "hub" ? values.hub.trim() : undefined,
        entry: values.entry.trim() ? prefix + values.entry.trim() : undefined,
        format: formats.find((format) => format === values.format),
      });
      element.current?.reset();
      setFiles([]);
      form.setValues(blank);
    },
    async () => !values.name || confirmName({ kind: "dataset", name: values.name }),
  );

  return (
    <div className="card flex flex-col gap-3 p-4">
      <fieldset disabled={uploading.pending} className="flex flex-wrap gap-x-3 gap-y-1">
        <legend className="sr-only">Source</legend>
        {Object.entries(sources).map(([value, title]) => (
          <label key={value} className="flex cursor-pointer items-center gap-1.5">
            <input
              type="radio"
              name="source"
              className="accent-accent"
              checked={source === value}
              onChange={() => {
                setSource(value);
                setFiles([]);
              }}
            />
            {title}
          </label>
        ))}
      </fieldset>
      <form ref={element} onSubmit={start} className="flex flex-col gap-3">
        {source === "hub"
          ? form.field("hub", "Hugging Face dataset", { required: true, placeholder: "owner/name" })
          : form.files(
              source === "folder" ? "The folder" : "The files",
              "With their screenshots, if you have them.",
              {
                required: true,
                multiple: true,
                onChange,
                ...(source === "folder" && { webkitdirectory: "" }),
              },
            )}
        {form.field("name", "Name", {
          help: "Left empty, it gets one that is free.",
          maxLength: 100,
          placeholder: ownName,
        })}
        {form.field("entry", "Path within it", {
          help: "Reads only this file or folder. By default, all.",
          suggestions: entries.slice(0, MOST_SUGGESTED).map((path) => path.slice(prefix.length)),
        })}
        {form.field("format", "Format", {
          options: [{ value: "", label: "Detect it" }, ...formats],
        })}
        {form.otherProblems()}
        <UploadButton uploading={uploading}>Import</UploadButton>
      </form>
    </div>
  );
}
