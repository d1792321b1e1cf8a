"use client";

import type { FormatName } from "@tandem/datasets";
import { type ReactNode, type SyntheticEvent, useState } from "react";
import { confirmName } from "#features/names/confirm-name.ts";
import { pathOf } from "#features/uploads/send-files.ts";
import { UploadButton } from "#features/uploads/upload-button.tsx";
import { useUpload } from "#features/uploads/use-upload.ts";
import { apiClient } from "#ui/api-client.ts";
import { Field, Problems, problemsAt, problemsBesides } from "#ui/field.tsx";

const sources = { files: "File or zip", folder: "Folder", hub: "Hugging Face" };
const MOST_SUGGESTED = 50;

const blank = { name: "", hub: "", entry: "", format: "" };

export function ImportForm({ formats }: { formats: readonly FormatName[] }): ReactNode {
  const [source, setSource] = useState("files");
  const [files, setFiles] = useState<File[]>([]);
  const [values, setValues] = useState(blank);
  const uploading = useUpload();
  const { problems } = uploading;

  const paths = files.map(pathOf);
  const top = paths[0]?.split("/")[0] ?? "";
  const ownName =
    source === "hub" ? (values.hub.split("/")[1] ?? "") : top.replace(/(\.[a-z]{2,8})+$/i, "");
  // An entry is typed from within the chosen folder, but the upload's paths include that folder.
  const prefix = source === "folder" ? `${top}/` : "";
  const entries = paths.filter((path) => !/\.(png|jpe?g|webp)$/i.test(path));

  const bound = (key: keyof typeof blank): object => ({
    className: "input",
    autoComplete: "off",
    value: values[key],
    onChange: ({ target }: { target: { value: string } }) =>
      setValues({ ...values, [key]: target.value }),
  });

  function start(event: SyntheticEvent<HTMLFormElement>): void {
    event.preventDefault();
    const form = event.currentTarget;
    uploading.run(
      files,
      async (upload) => {
        await apiClient.imports.start.mutate({
          ...(values.name ? { name: values.name } : { defaultName: ownName || values.hub }),
          upload,
          hub: source === "hub" ? values.hub.trim() : undefined,
          entry: values.entry.trim() ? prefix + values.entry.trim() : undefined,
          format: formats.find((format) => format === values.format),
        });
        form.reset();
        setFiles([]);
        setValues(blank);
      },
      async () => !values.name || confirmName({ kind: "dataset", name: values.name }),
    );
  }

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
      <form onSubmit={start} className="flex flex-col gap-3">
        {source === "hub" ? (
          <Field label="Hugging Face dataset" problems={problemsAt(problems, "hub")}>
            {(control) => (
              <input {...control} {...bound("hub")} required placeholder="owner/name" />
            )}
          </Field>
        ) : (
          <Field
            key={source}
            label={source === "folder" ? "The folder" : "The files"}
            help="With their screenshots, if you have them."
            problems={problemsAt(problems, "upload")}
          >
            {(control) => (
              <input
                {...control}
                {...(source === "folder" && { webkitdirectory: "" })}
                type="file"
                required
                multiple
                onChange={({ target }) => setFiles([...(target.files ?? [])])}
              />
            )}
          </Field>
        )}
        <Field
          label="Name"
          help="Left empty, it gets one that is free."
          problems={problemsAt(problems, "name")}
        >
          {(control) => (
            <input {...control} {...bound("name")} maxLength={100} placeholder={ownName} />
          )}
        </Field>
        <Field
          label="Path within it"
          help="Reads only this file or folder. By default, all."
          problems={problemsAt(problems, "entry")}
        >
          {(control) => (
            <>
              <input {...control} {...bound("entry")} list={`${control.id}-paths`} />
              <datalist id={`${control.id}-paths`}>
                {entries.slice(0, MOST_SUGGESTED).map((path) => (
                  <option key={path} value={path.slice(prefix.length)} />
                ))}
              </datalist>
            </>
          )}
        </Field>
        <Field label="Format" problems={problemsAt(problems, "format")}>
          {(control) => (
            <select {...control} {...bound("format")}>
              <option value="">Detect it</option>
              {formats.map((format) => (
                <option key={format}>{format}</option>
              ))}
            </select>
          )}
        </Field>
        <Problems problems={problemsBesides(problems, ["upload", ...Object.keys(blank)])} />
        <UploadButton uploading={uploading}>Import</UploadButton>
      </form>
    </div>
  );
}
