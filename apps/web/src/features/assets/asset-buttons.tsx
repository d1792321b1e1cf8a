"use client";

import clsx from "clsx";
import { Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { apiClient } from "#ui/api-client.ts";
import { MutationButton } from "#ui/mutation-button.tsx";
import { type ShownAsset, targetOf } from "./asset.ts";
import { ArchiveDialog, DeleteAssetDialog, RenameDialog } from "./asset-dialogs.tsx";

const dialogs = { Rename: RenameDialog, Archive: ArchiveDialog, Delete: DeleteAssetDialog };

export function AssetButtons({ inRow, ...asset }: ShownAsset & { inRow?: boolean }): ReactNode {
  const [asked, ask] = useState<keyof typeof dialogs>();
  const Question = asked && dialogs[asked];
  const look = (verb: string): { className: string; "aria-label": string } => ({
    className: clsx("button", inRow && "h-6 text-xs", (inRow || verb === "Delete") && "px-2"),
    "aria-label": inRow ? `${verb}: ${asset.name}` : verb,
  });
  const opener = (verb: keyof typeof dialogs, content: ReactNode = verb): ReactNode => (
    <button type="button" {...look(verb)} onClick={() => ask(verb)}>
      {content}
    </button>
  );
  return (
    <div className="flex items-center gap-2">
      {opener("Rename")}
      {asset.archived ? (
        <MutationButton
          {...look("Restore")}
          change={() => apiClient.assets[asset.kind].restore.mutate(targetOf(asset))}
        >
          Restore
        </MutationButton>
      ) : (
        opener("Archive")
      )}
      {opener("Delete", <Trash2 size={inRow ? 12 : 14} />)}
      {Question && <Question asset={asset} onClose={() => ask(undefined)} />}
    </div>
  );
}
