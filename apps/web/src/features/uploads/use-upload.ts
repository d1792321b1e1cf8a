import { type Problem, sum } from "@tandem/core/common";
import { type SyntheticEvent, useEffect, useRef, useState } from "react";
import { apiClient, problemsFrom } from "#ui/api-client.ts";
import { useMutation } from "#ui/use-mutation.ts";
import { sendFiles } from "./send-files.ts";

export interface Uploading {
  /** In bytes, while files are on their way. */
  progress: { sent: number; total: number } | undefined;
  pending: boolean;
  problems: Problem[];
  files: readonly File[];
  setFiles(files: File[]): void;
  /** For the input that chooses the files. */
  onChange(event: { target: HTMLInputElement }): void;
  /** A form's handler. Sends the files, if there are any, then runs `use` as a mutation with the upload's id. Nothing is sent unless `ask` agrees. */
  onSubmit(
    use: (upload: string | undefined) => Promise<unknown>,
    ask: () => Promise<boolean>,
  ): (event: SyntheticEvent) => void;
  cancel(): void;
}

/** `crypto.randomUUID` is missing where a lab is reached by plain HTTP. */
const newId = (): string => crypto.getRandomValues(new Uint32Array(4)).join("-");

export function useUpload(): Uploading {
  const mutation = useMutation();
  const [files, setFiles] = useState<File[]>([]);
  const [progress, setProgress] = useState<Uploading["progress"]>();
  const [failure, setFailure] = useState<Problem[]>();
  const sending = useRef<AbortController>(null);
  useEffect(() => () => sending.current?.abort(), []);

  // The files go outside the mutation's transition, which would hold up every link until they arrive.
  const onSubmit: Uploading["onSubmit"] = (use, ask) => async (event) => {
    event.preventDefault();
    setFailure([]);
    const upload = files.length > 0 ? newId() : undefined;
    const discard = (): void => {
      // The lab also removes an abandoned upload by itself, so a failure here loses nothing.
      if (upload) apiClient.uploads.discard.mutate({ id: upload }).catch(() => undefined);
    };
    const controller = new AbortController();
    sending.current = controller;
    try {
      if (!(await ask())) return;
      if (upload) {
        setProgress({ sent: 0, total: sum(files.map(({ size }) => size)) });
        const onSent = (bytes: number): void =>
          setProgress((last) => last && { ...last, sent: last.sent + bytes });
        await sendFiles(files, { upload, signal: controller.signal, onSent });
      }
      mutation.run(() =>
        use(upload)
          .catch((error: unknown) => {
            discard();
            throw error;
          })
          .finally(() => setFailure(undefined)),
      );
    } catch (error) {
      if (!controller.signal.aborted) setFailure(problemsFrom(error));
      controller.abort();
      discard();
    } finally {
      setProgress(undefined);
    }
  };

  return {
    progress,
    pending: progress !== undefined || mutation.pending,
    problems: mutation.pending ? [] : (failure ?? mutation.problems),
    files,
    setFiles,
    onChange: ({ target }) => setFiles([...(target.files ?? [])]),
    onSubmit,
    cancel: () => sending.current?.abort(),
  };
}
