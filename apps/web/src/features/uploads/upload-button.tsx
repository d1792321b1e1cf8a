import type { ReactNode } from "react";
import { ProgressBar } from "#ui/bars.tsx";
import { byteSize } from "#ui/format.ts";
import type { Uploading } from "./use-upload.ts";

/** Submits its form, and gives way to the upload's progress. */
export function UploadButton({
  uploading: { progress, pending, cancel },
  children,
}: {
  uploading: Uploading;
  children: ReactNode;
}): ReactNode {
  if (!progress) {
    return (
      <button type="submit" disabled={pending} className="button button-primary">
        {children}
      </button>
    );
  }
  const { sent, total } = progress;
  return (
    <div className="flex items-center gap-3">
      <div className="flex flex-1 flex-col gap-1 text-muted text-xs">
        Sent {byteSize(sent)} of {byteSize(total)}. Stay on this page.
        <ProgressBar name="Upload" fraction={sent / Math.max(1, total)} />
      </div>
      <button type="button" className="button" onClick={cancel}>
        Cancel
      </button>
    </div>
  );
}
